#pragma once

/* The order of least waiting: greedy, then local search, then a proof if the lineup is small. */

#include "solve/best/effort.h"
#include "solve/best/lineup.h"

/* `order` comes in ascending. True if the result is proved best. */
bool order_search(const Lineup *lineup, uint32_t *order, Effort *effort);
