#pragma once

/* What the solvers see: tests, their classes, and the requirements that each covers. Recordings under a
 * criterion and matrices both become one. */

#include "base/error.h"
#include "support/id_set.h"
#include "support/name_table.h"

#define NO_CLASS UINT32_MAX
#define NO_CONTEXT UINT32_MAX

/* The limit on a suite's total cost, about three years, so that sums cannot overflow. */
#define SUITE_MOST_COST_NS INT64_C(100000000000000000)

typedef enum {
    KEEP_NOT_FORCED,
    KEEP_FAILED,
    KEEP_FLAKY,
    KEEP_CUT_SHORT,
    KEEP_INCOMPLETE,
    KEEP_NOT_RUN, /* disabled, or stopped by an assumption */
    KEEP_NO_PRODUCTION_CODE,
    KEEP_UNSTABLE, /* none of its paths came every time */
    KEEP_MARKED,
    KEEP_CHAINED, /* other classes may rely on its class, by the order that the suite declares */
    KEEP_PINNED,  /* by --keep or a matrix's keep column */
} KeepReason;
enum { KEEP_REASON_COUNT = KEEP_PINNED + 1 };

typedef struct {
    char *name;
    int64_t cost_ns;
    IdSet covers;         /* what it may stand in for: empty if it failed or is flaky */
    uint32_t class_index; /* its innermost class; a name without '#' has a class of its own */
    KeepReason keep;
    bool failed_last_time;
    IdSet needs;             /* shared costs */
    const char *former_name; /* borrowed from its recording, or NULL; see former_names.h */
    bool shares_former_name;
} SuiteTest;

/* Running any test inside a class, nested ones included, pays its set-up once and covers its paths. */
typedef struct {
    char *name;
    uint32_t parent; /* the outer class, which has a lower index, or NO_CLASS */
    int64_t setup_ns;
    IdSet covers;
    bool ordered; /* its tests are kept or dropped together, and run in the suite's order */
} SuiteClass;

/* Work that is done once, if any test that needs it runs. Its paths are among those tests' own. */
typedef struct {
    char *name;
    int64_t cost_ns;
    bool is_context; /* it stays alive for its users, so they should run together */
} SharedCost;

/* Tests are in their original order. Each requirement below `requirement_count` is covered by some test
 * or class, and each class holds a test, at least through a nested class. */
typedef struct {
    SuiteTest *tests;
    uint32_t test_count;
    SuiteClass *classes;
    uint32_t class_count;
    uint32_t requirement_count;
    SharedCost *shared;
    uint32_t shared_count;
    uint32_t *weights; /* by requirement; NULL if each counts as 1 */
} Suite;

void suite_release(Suite *suite);

/* The part of a test's name before '#', or all of it. */
Text class_of_test(const char *name);

/* `a.Outer` for `a.Outer$Inner`; empty for a class that is not nested. */
Text outer_class_of(Text class_name);

/* Makes the classes, without set-up, from the tests' names. Those in `standalone`, which may be NULL, do
 * not run inside their outer class. */
void suite_assign_classes(Suite *suite, const NameTable *standalone);

/* Renumbers the requirements, keeping their order, so that none is left that nothing covers. Returns each
 * one's former id; the caller frees that. */
uint32_t *suite_drop_uncovered(Suite *suite);

/* The outermost ordered class around a test, or NO_CLASS. All tests inside it go together. */
uint32_t suite_ordered_class(const Suite *suite, uint32_t test);

uint32_t suite_outermost_class(const Suite *suite, uint32_t test);

/* By outermost class, the costliest context that any test inside it needs, or NO_CONTEXT. The caller frees
 * it. */
uint32_t *suite_class_contexts(const Suite *suite);

/* What a test covers together with the set-up of its classes. The caller releases it. */
IdSet suite_covers_with_setup(const Suite *suite, uint32_t test);

/* Pins the tests whose name or class matches a shell pattern, and returns how many match. */
uint32_t suite_keep_matching(Suite *suite, const char *pattern);

/* Finds a test by its name, or by an ending that only it has, such as `CartTest#total`. */
bool suite_find_test(const Suite *suite, const char *name, uint32_t *test, Error *error);

/* Adds the tests' names to an empty table, so that a name's index is its test's. */
void suite_index_names(const Suite *suite, NameTable *names);

/* After a test's name ("was cut short"), after a count ("cut short"), and for JSON ("cut_short"). */
const char *keep_reason_phrase(KeepReason reason);
const char *keep_reason_label(KeepReason reason);
const char *keep_reason_key(KeepReason reason);
