#pragma once

/* Spends a budget on the tests that add most for their time, whatever overheads they share. It is
 * near-linear. */

#include "solve/common/returns.h"

typedef struct {
    ReturnsKind returns; /* if they diminish, tests that add nothing take what is left */
    int64_t budget_ns;
    Solution favourites; /* taken before any other test, as far as they fit; may be empty */
} Filling;

/* The kept tests are among them, and they are in the suite's order. */
Solution fill_budget(const Suite *suite, Filling filling);
