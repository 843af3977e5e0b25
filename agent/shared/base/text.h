#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <string.h>

/* Borrowed characters, not terminated. */
typedef struct {
    const char *chars;
    size_t length;
} Text;

/* For printf's "%.*s". */
#define TEXT_ARGS(text) (int)(text).length, (text).chars

static inline Text text_of(const char *string) {
    return (Text){string, strlen(string)};
}

static inline bool text_equal(Text a, Text b) {
    return a.length == b.length && (a.length == 0 || memcmp(a.chars, b.chars, a.length) == 0);
}

static inline bool text_is(Text text, const char *string) {
    return text_equal(text, text_of(string));
}

static inline bool text_starts_with(Text text, const char *prefix) {
    size_t length = strlen(prefix);
    return text.length >= length && text_is((Text){text.chars, length}, prefix);
}

static inline bool text_starts_with_any(Text text, const char *const *prefixes, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (text_starts_with(text, prefixes[i]))
            return true;
    return false;
}

static inline bool text_ends_with(Text text, const char *suffix) {
    size_t length = strlen(suffix);
    return text.length >= length && text_is((Text){text.chars + text.length - length, length}, suffix);
}

static inline bool text_contains(Text text, const char *part) {
    return memmem(text.chars, text.length, part, strlen(part)) != NULL;
}

/* NULL if the character does not occur. */
static inline const char *text_find_last(Text text, char character) {
    while (text.length > 0)
        if (text.chars[--text.length] == character)
            return text.chars + text.length;
    return NULL;
}

/* Takes the next piece off the front of `rest`. False when nothing is left. */
static inline bool text_split(Text *rest, char separator, Text *piece) {
    if (rest->length == 0)
        return false;
    const char *end = memchr(rest->chars, separator, rest->length);
    *piece = (Text){rest->chars, end ? (size_t)(end - rest->chars) : rest->length};
    size_t taken = piece->length + (end != NULL);
    *rest = (Text){rest->chars + taken, rest->length - taken};
    return true;
}
