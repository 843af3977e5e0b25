#include "classfile/names.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>

enum { ORDINAL_ROOM = sizeof "$65535" };

/* javac writes lambda$total$3; Kotlin writes total$lambda$3 or total$lambda-3, and not as synthetic. */
static bool is_lambda_body(const Member *method) {
    if ((method->access & ACC_SYNTHETIC) && text_starts_with(method->name, "lambda$"))
        return true;
    return (method->access & ACC_STATIC) &&
           (text_contains(method->name, "$lambda$") || text_contains(method->name, "$lambda-"));
}

/* Copies the name without its parts that are only a number. */
static size_t copy_stem(Text name, char *stem) {
    size_t length = 0;
    for (size_t i = 0; i < name.length;) {
        size_t end = i + 1;
        bool separator = name.chars[i] == '$' || name.chars[i] == '-';
        while (separator && end < name.length && isdigit((unsigned char)name.chars[end]))
            end++;
        if (end > i + 1 && (end == name.length || name.chars[end] == '$'))
            i = end;
        else
            stem[length++] = name.chars[i++];
    }
    return length;
}

/* Shorter first, which puts 9 before 10. */
static int compare_texts(Text a, Text b) {
    if (a.length != b.length)
        return a.length < b.length ? -1 : 1;
    return memcmp(a.chars, b.chars, a.length);
}

static Text parameters_of(Text descriptor) {
    const char *end = memchr(descriptor.chars, ')', descriptor.length);
    return (Text){descriptor.chars, end ? (size_t)(end - descriptor.chars) : 0};
}

typedef struct {
    Member *method;
    char *stem;
    size_t stem_length;
} Lambda;

static int compare_families(const Lambda *a, const Lambda *b) {
    int order = compare_texts((Text){a->stem, a->stem_length}, (Text){b->stem, b->stem_length});
    return order ? order
                 : compare_texts(parameters_of(a->method->descriptor), parameters_of(b->method->descriptor));
}

static int compare_lambdas(const void *left, const void *right) {
    const Lambda *a = left, *b = right;
    int order = compare_families(a, b);
    return order ? order : compare_texts(a->method->name, b->method->name);
}

bool classfile_label_lambdas(ClassFile *class_file) {
    size_t count = 0, room = 0;
    for (uint32_t i = 0; i < class_file->method_count; i++) {
        if (is_lambda_body(&class_file->methods[i])) {
            count++;
            room += class_file->methods[i].name.length + ORDINAL_ROOM;
        }
    }
    if (count == 0 || class_file->label_storage)
        return true;
    Lambda *lambdas = calloc(count, sizeof *lambdas);
    char *storage = class_file->label_storage = lambdas ? malloc(room) : NULL;
    if (!storage) {
        free(lambdas);
        return false;
    }
    size_t found = 0;
    for (uint32_t i = 0; i < class_file->method_count && found < count; i++) {
        Member *method = &class_file->methods[i];
        if (is_lambda_body(method)) {
            lambdas[found++] = (Lambda){method, storage, copy_stem(method->name, storage)};
            storage += method->name.length + ORDINAL_ROOM;
        }
    }
    qsort(lambdas, found, sizeof *lambdas, compare_lambdas);
    uint16_t ordinal = 0;
    for (size_t i = 0; i < found; i++) {
        Lambda *lambda = &lambdas[i];
        ordinal = i > 0 && compare_families(lambda - 1, lambda) == 0 ? (uint16_t)(ordinal + 1) : 0;
        int added = snprintf(lambda->stem + lambda->stem_length, ORDINAL_ROOM, "$%u", ordinal);
        lambda->method->label = (Text){lambda->stem, lambda->stem_length + (size_t)added};
    }
    free(lambdas);
    return true;
}

/* Before Java 11, javac reaches a private constructor through a synthetic one with an extra parameter of
 * an anonymous class. Kotlin's synthetic constructors compute default values, so they stay frames. */
static bool is_constructor_accessor(const Member *method) {
    Text parameters = parameters_of(method->descriptor);
    return text_is(method->name, "<init>") && text_ends_with(parameters, ";") && parameters.length > 2 &&
           isdigit((unsigned char)parameters.chars[parameters.length - 2]);
}

bool method_is_transparent(const Member *method) {
    if (method->access & ACC_BRIDGE)
        return true;
    return (method->access & ACC_SYNTHETIC) &&
           (text_starts_with(method->name, "access$") || text_is(method->name, "$jacocoInit") ||
            is_constructor_accessor(method));
}

/* Modified UTF-8 writes a character beyond U+FFFF as two three-byte surrogates. */
static bool is_surrogate_pair(const uint8_t *at, size_t left) {
    return left >= 6 && at[0] == 0xed && (at[1] & 0xf0) == 0xa0 && at[3] == 0xed && (at[4] & 0xf0) == 0xb0;
}

void append_java_text(Buffer *out, Text modified_utf8) {
    const uint8_t *at = (const uint8_t *)modified_utf8.chars;
    size_t copied = 0;
    bool has_surrogate = modified_utf8.length > 0 && memchr(at, 0xed, modified_utf8.length);
    for (size_t i = 0; has_surrogate && i < modified_utf8.length; i++) {
        if (!is_surrogate_pair(at + i, modified_utf8.length - i))
            continue;
        uint32_t point = 0x10000 + ((at[i + 1] & 0x0fU) << 16 | (at[i + 2] & 0x3fU) << 10 |
                                    (at[i + 4] & 0x0fU) << 6 | (at[i + 5] & 0x3fU));
        buffer_append(out, at + copied, i - copied);
        buffer_u8(out, 0xf0 | point >> 18);
        for (int shift = 12; shift >= 0; shift -= 6)
            buffer_u8(out, 0x80 | (point >> shift & 0x3f));
        i += 5;
        copied = i + 1;
    }
    if (copied < modified_utf8.length)
        buffer_append(out, at + copied, modified_utf8.length - copied);
}

void append_class_name(Buffer *out, Text internal_name) {
    size_t start = out->length;
    append_java_text(out, internal_name);
    for (size_t i = start; i < out->length; i++)
        if (out->bytes[i] == '/')
            out->bytes[i] = '.';
}

bool descriptor_next_parameter(Text *rest, Text *type) {
    size_t start = text_starts_with(*rest, "(");
    size_t end = start;
    while (end < rest->length && rest->chars[end] == '[')
        end++;
    if (end < rest->length && rest->chars[end] == 'L')
        while (end < rest->length && rest->chars[end] != ';')
            end++;
    if (end >= rest->length || rest->chars[end] == ')')
        return false;
    end++;
    *type = (Text){rest->chars + start, end - start};
    *rest = (Text){rest->chars + end, rest->length - end};
    return true;
}
