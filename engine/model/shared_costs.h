#pragma once

#include "model/recording.h"
#include "model/suite.h"

/* Gives a suite, whose tests are the recording's, the once-only work that they need. Returns, by shared cost,
 * its scope, or NULL for an initializer; the caller frees the list. */
const Scope **suite_add_shared_costs(Suite *suite, const Recording *recording);

/* What all of that work takes. */
int64_t recording_shared_cost(const Recording *recording);
