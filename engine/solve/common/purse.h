#pragma once

/* What each unit would add to the time, as units are paid for one by one. */

#include "solve/common/units.h"

/* An overhead is a class's set-up or a shared cost: the first unit that needs it pays it. */
typedef struct {
    const Units *units;
    Incidence overheads; /* by unit */
    int64_t *costs;      /* by overhead; 0 once it is paid */
    uint32_t overhead_count;
    int64_t spent_ns;
} Purse;

Purse purse_start(const Suite *suite, const Units *units);
int64_t purse_price(const Purse *purse, uint32_t unit);
void purse_pay(Purse *purse, uint32_t unit);
void purse_release(Purse *purse);

/* The tests of the listed units, in that order. Under a budget the kept units are paid for first, and a unit
 * that no longer fits, with the set-up that it adds, is left out. */
Solution units_to_solution(const Suite *suite, const Units *units, const uint32_t *order, uint32_t count,
                           const SolveOptions *options);
