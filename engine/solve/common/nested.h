#pragma once

/* A suite's shared costs in the terms of classes and tests, for the searches that know only those.
 *
 * Each context becomes a class around the classes that use it, which keeps them together in an order. If just
 * the tests inside need it, its cost is that class's set-up. Any other shared cost goes to its users' own
 * times. */

#include "model/suite.h"

typedef enum {
    CHARGE_A_SHARE, /* no selection costs more than it really does */
    CHARGE_IN_FULL, /* none costs less */
} Charge;

/* The tests keep their indexes. The result borrows from the suite, and leaves out the costs marked in
 * `settled`, which may be NULL. */
Suite nested_suite(const Suite *suite, const bool *settled, Charge charge);
void nested_suite_release(Suite *nested);

typedef struct {
    bool *marks; /* by shared cost; the holder frees it */
    int64_t cost_ns;
} Settled;

/* The shared costs that every selection pays, or every cover. */
Settled settled_costs(const Suite *suite, bool covering);
