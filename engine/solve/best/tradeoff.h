#pragma once

#include "model/metrics.h"
#include "solve/common/technique.h"

/* For each share of the requirements (0 to 1, ascending), the time of a suite that covers it, set-up and kept
 * tests included. `full_cover` is a reduction without a budget; no answer exceeds its time. The answers come
 * from greedy passes, in near-linear time, so a search under a budget may do a little better. */
void tradeoff_prices(const Suite *suite, const Solution *full_cover, const double *shares, size_t count,
                     Price *prices);
