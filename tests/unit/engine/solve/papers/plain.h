#pragma once

/* The papers' techniques as docs/algorithms.md words them, with no shortcut, for suites of at most 64 tests
 * and 64 requirements. They share no code with the product's. */

#include "solve/common/technique.h"

typedef struct {
    uint32_t tests[64];
    uint32_t count;
    bool chose_greedily;
} PlainResult;

/* `technique` is a name from the table. */
PlainResult plain_reduce(const Suite *suite, const char *technique, Metric metric);
PlainResult plain_prioritize(const Suite *suite, const char *technique, Metric metric);
