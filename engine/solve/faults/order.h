#pragma once

#include "solve/best/lineup.h"

/* Orders the lineup's tests from the outermost groups inwards: next comes the group or test that adds most
 * for its time, with diminishing returns. */
void order_by_returns(const Lineup *lineup, uint32_t *order);
