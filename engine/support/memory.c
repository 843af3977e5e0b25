#include "support/memory.h"

#include "base/buffer.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

_Noreturn void out_of_memory(void) {
    fputs("coppice: out of memory\n", stderr);
    exit(2);
}

static void *or_exit(void *memory) {
    if (!memory)
        out_of_memory();
    return memory;
}

void *allocate_zeroed(size_t count, size_t size) {
    return or_exit(calloc(count ? count : 1, size));
}

void *reallocate(void *memory, size_t count, size_t size) {
    size_t bytes;
    if (__builtin_mul_overflow(count ? count : 1, size, &bytes))
        out_of_memory();
    return or_exit(realloc(memory, bytes));
}

void *allocate_slots(size_t count, size_t size) {
    void *slots = reallocate(NULL, count, size);
    /* A compiler would turn the two calls into calloc. */
    __asm__("" : : "r"(slots) : "memory");
    return memset(slots, 0, count * size);
}

void *copy_array(const void *array, size_t count, size_t size) {
    return count ? memcpy(reallocate(NULL, count, size), array, count * size) : NULL;
}

char *copy_string(const char *string) {
    return or_exit(strdup(string));
}

char *copy_text(Text text) {
    return or_exit(strndup(text.length ? text.chars : "", text.length));
}

char *format_string(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *string;
    int length = vasprintf(&string, format, arguments);
    va_end(arguments);
    return or_exit(length < 0 ? NULL : string);
}

void *reserve_elements(void *array, size_t *capacity, size_t needed, size_t size) {
    if (array && needed <= *capacity)
        return array;
    size_t grown = *capacity + *capacity / 2 + 8;
    *capacity = grown > needed ? grown : needed;
    return reallocate(array, *capacity, size);
}

char *copy_replacing(const char *string, char character, const char *replacement) {
    Buffer copy = {0};
    for (; *string; string++)
        buffer_append_text(&copy, *string == character ? text_of(replacement) : (Text){string, 1});
    buffer_u8(&copy, '\0');
    return or_exit(copy.failed ? NULL : copy.bytes);
}
