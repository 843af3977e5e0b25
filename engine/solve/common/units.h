#pragma once

/* What a technique may take or leave: one test, or all the tests of an ordered class. */

#include "solve/common/incidence.h"
#include "solve/common/technique.h"

/* Units are in the order of their first tests. */
typedef struct {
    Incidence tests;
    int64_t *costs;
    bool *kept;
    uint32_t count;
} Units;

Units units_of(const Suite *suite);
void units_release(Units *units);

/* By unit, whether the solution has its tests. The caller frees it. */
bool *units_listed(const Suite *suite, const Units *units, const Solution *solution);
