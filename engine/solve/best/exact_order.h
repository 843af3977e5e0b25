#pragma once

/* The order of least waiting, by a dynamic program over the sets of tests that have run. */

#include "solve/best/effort.h"
#include "solve/best/small_lineup.h"

/* Replaces `order` if there is a better one. False, with no change, if the effort or the room for sets ran
 * out first. */
bool order_exactly(const Lineup *lineup, uint32_t *order, Effort *effort);
