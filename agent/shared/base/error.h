#pragma once

#include <stdbool.h>

/* One line for a person: what failed and why. Functions that can fail return false and fill one in. */
typedef struct {
    char message[1024];
} Error;

/* Always returns false, so that a caller can write `return error_set(...)`. */
bool error_format(Error *error, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* Shows the constant result to the compiler and the static analyzer, which do not follow varargs. */
static inline bool error_failed(bool ignored) {
    (void)ignored;
    return false;
}
#define error_set(...) error_failed(error_format(__VA_ARGS__))
