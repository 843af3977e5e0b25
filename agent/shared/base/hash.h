#pragma once

#include "base/text.h"

#include <stdint.h>

/* XXH3, whose values are the same on every machine and so may be stored. */
uint64_t hash_bytes(const void *bytes, size_t length, uint64_t seed);

static inline uint64_t hash_text(Text text, uint64_t seed) {
    return hash_bytes(text.chars, text.length, seed);
}

/* For qsort and bsearch. */
static inline int hash_order(const void *left, const void *right) {
    uint64_t a = *(const uint64_t *)left, b = *(const uint64_t *)right;
    return (a > b) - (a < b);
}
