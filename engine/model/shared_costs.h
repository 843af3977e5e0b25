#pragma once

#include "model/recording.h"
#include "model/suite.h"

/* Gives a suite, whose tests are the recording's, the once-only work that they need. Returns, by shared cost,
 * its scope, or NULL if it is no context; the caller frees the list. */
const Scope **suite_add_shared_costs(Suite *suite, const Recording *recording);

/* The time of all that work. */
int64_t recording_shared_cost(const Recording *recording);
