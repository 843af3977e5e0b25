#pragma once

/* Suites for tests. Release each with suite_release. */

#include "model/suite.h"

typedef struct {
    const char *name; /* "A#x" is in class A, "A$B#y" in a class nested in it */
    double cost_ms;
    const char *covers; /* numbers, such as "1 2 5"; they are renumbered from 0 in their order */
} TestRow;

Suite suite_from_rows(const TestRow *rows, uint32_t count);

/* SUITE_OF({"t1", 4, "1 2 3 4"}, {"t2", 1, "3 4"}) */
#define SUITE_OF(...)                                                                                        \
    suite_from_rows((const TestRow[]){__VA_ARGS__}, sizeof((const TestRow[]){__VA_ARGS__}) / sizeof(TestRow))

typedef struct {
    uint32_t most_tests;        /* there is at least one */
    uint32_t most_requirements; /* there may be none */
    bool classes;               /* shared and nested classes; otherwise each test is on its own */
    bool setup;                 /* classes have set-up time and paths */
    bool ordered;               /* some classes are ordered */
    bool kept;                  /* some tests are pinned or failed */
} SuiteShape;

/* Density and the range of costs vary with the seed; ties, zero costs and empty tests are common. */
Suite suite_random(uint64_t seed, SuiteShape shape);
