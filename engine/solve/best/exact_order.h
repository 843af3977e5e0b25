#pragma once

/* The order of least waiting, by a dynamic program over the sets of tests that have run. */

#include "solve/best/effort.h"
#include "solve/best/lineup.h"

enum { MOST_TESTS_TO_ORDER_EXACTLY = 128 };

/* Replaces `order` if there is a better one. False, with no change, if the effort or the room for sets ran
 * out first. */
bool order_exactly(const Lineup *lineup, uint32_t *order, Effort *effort);
