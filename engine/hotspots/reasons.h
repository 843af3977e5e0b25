#pragma once

/* The tests that the rules have chosen, grouped by why. */

#include "select/impact/impact.h"

typedef struct {
    const char *rule;
    char *words;    /* about one test: "it failed", "it reads X, which may hold a result of that" */
    char *topic;    /* the same for reasons that differ only in detail, as in who wrote X */
    bool is_direct; /* the test ran the changed method */
    IdList tests;
} Reason;

/* Each test that would run has one reason. */
typedef struct {
    Reason *all;
    size_t count, capacity;
} Reasons;

Reasons reasons_of(const Impact *impact);
void reasons_release(Reasons *reasons);

/* All their tests. The caller releases the set. */
IdSet reasons_tests(const Reasons *reasons);
