#pragma once

/* What the solvers see: tests, their classes, and the requirements that each covers. Recordings under a
 * criterion and matrices both become one. */

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define NO_CLASS UINT32_MAX

/* Strictly ascending ids, owned by the holder. */
typedef struct {
    uint32_t *ids;
    uint32_t count;
} IdSet;

typedef enum {
    KEEP_NOT_FORCED,
    KEEP_FAILED,
    KEEP_FLAKY,
    KEEP_CUT_SHORT,
    KEEP_INCOMPLETE,
    KEEP_NOT_RUN, /* disabled, or stopped by an assumption */
    KEEP_NO_PRODUCTION_CODE,
    KEEP_PINNED, /* by --keep or a matrix's keep column */
} KeepReason;

typedef struct {
    char *name;
    int64_t cost_ns;
    IdSet covers;         /* what it may stand in for: empty if it failed or is flaky */
    uint32_t class_index; /* its innermost class; a name without '#' has a class of its own */
    KeepReason keep;
    bool failed_last_time;
} SuiteTest;

/* Running any test inside a class, nested ones included, pays its set-up once and covers its paths. */
typedef struct {
    char *name;
    uint32_t parent; /* the outer class, which has a lower index, or NO_CLASS */
    int64_t setup_ns;
    IdSet covers;
    bool ordered; /* its tests are kept or dropped together, and run in the suite's order */
} SuiteClass;

/* Tests are in their original order. Each requirement below `requirement_count` is covered by some test
 * or class, and each class holds a test, at least through a nested class. */
typedef struct {
    SuiteTest *tests;
    uint32_t test_count;
    SuiteClass *classes;
    uint32_t class_count;
    uint32_t requirement_count;
} Suite;

void suite_release(Suite *suite);
