#pragma once

/* The tests to be ordered, and the tree of the groups that must run without a break.
 *
 * CE is highest when the *waiting* is least: the sum, over the requirements, of the time until each is
 * covered. */

#include "solve/best/matrix.h"
#include "solve/common/table.h"

typedef unsigned __int128 Waiting;

/* Node i is test i of the lineup; node `count` + c is class c of the suite. */
typedef struct {
    const Suite *suite;
    bool flat; /* only ordered classes are groups */
    uint32_t count;
    const uint32_t *tests; /* indexes into the suite, ascending; borrowed */
    Table table;           /* list i holds the rows of test i */
    uint32_t *parents;     /* by node: the innermost group around it, or NONE */
    bool *urgent; /* by node: it holds a test that failed last time, so it goes before its siblings */
} Lineup;

Lineup lineup_of(const Suite *suite, const uint32_t *tests, uint32_t count, bool flat);

/* An ordered class, whose tests run in the suite's order. */
static inline bool lineup_is_fixed(const Lineup *lineup, uint32_t node) {
    return node != NONE && node >= lineup->count && lineup->suite->classes[node - lineup->count].ordered;
}

static inline const SuiteTest *lineup_test(const Lineup *lineup, uint32_t test) {
    return &lineup->suite->tests[lineup->tests[test]];
}

Waiting lineup_waiting(const Lineup *lineup, const uint32_t *order);

/* Writes an order as the suite's tests, those that failed last time first. */
void lineup_list_tests(const Lineup *lineup, const uint32_t *order, uint32_t *tests);

void lineup_release(Lineup *lineup);
