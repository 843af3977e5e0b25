#pragma once

/* The engine's allocators. Out of memory they print one line and exit with status 2; the agent must
 * never use them. */

#include "base/text.h"

void *allocate_zeroed(size_t count, size_t size) __attribute__((returns_nonnull));
/* The same for a hash table. A fresh page that is read before it is written faults twice. */
void *allocate_slots(size_t count, size_t size) __attribute__((returns_nonnull));
void *reallocate(void *memory, size_t count, size_t size) __attribute__((returns_nonnull));
/* NULL for an empty one. */
void *copy_array(const void *array, size_t count, size_t size);
char *copy_string(const char *string) __attribute__((returns_nonnull));
char *copy_text(Text text) __attribute__((returns_nonnull));
char *format_string(const char *format, ...) __attribute__((format(printf, 1, 2), returns_nonnull));

/* A copy in which each `character` has become `replacement`. */
char *copy_replacing(const char *string, char character, const char *replacement)
    __attribute__((returns_nonnull));

_Noreturn void out_of_memory(void);

#define NEW_ARRAY(type, count) ((type *)allocate_zeroed((count), sizeof(type)))

/* Makes room for `needed` elements in `array`, whose size_t `capacity` it keeps up to date. */
#define RESERVE(array, capacity, needed)                                                                     \
    ((array) = reserve_elements((array), &(capacity), (needed), sizeof(__typeof__(*(array)))))
void *reserve_elements(void *array, size_t *capacity, size_t needed, size_t size)
    __attribute__((returns_nonnull));
