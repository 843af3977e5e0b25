#pragma once

/* One pass over an order, from the outermost groups inwards. It brings each group's tests together, urgent
 * ones first, and orders its children given all that runs before them. */

#include "solve/best/effort.h"
#include "solve/best/lineup.h"

typedef enum {
    ARRANGE_GROUPS_ONLY,
    ARRANGE_EACH_ALONE, /* greedily, within each outermost group, as if it ran first */
    ARRANGE_GREEDILY,
    ARRANGE_WITHIN_GROUPS, /* by search, leaving the outermost order as it is */
    ARRANGE_BY_SEARCH,
} ArrangeMethod;

void arrange(const Lineup *lineup, uint32_t *order, ArrangeMethod method, uint32_t kicks_per_block,
             Effort *effort);
