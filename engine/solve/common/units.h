#pragma once

/* What a technique may take or leave: one test, or all the tests of an ordered class. */

#include "solve/common/incidence.h"
#include "solve/technique.h"

/* Units are in the order of their first tests. */
typedef struct {
    Incidence tests;
    int64_t *costs;
    bool *kept;
    uint32_t count;
} Units;

Units units_of(const Suite *suite);
void units_release(Units *units);

/* The tests of the listed units, in that order. Under a budget the kept units are paid for first, and a unit
 * that no longer fits, with the set-up that it adds, is left out. */
Solution units_to_solution(const Suite *suite, const Units *units, const uint32_t *order, uint32_t count,
                           const SolveOptions *options);
