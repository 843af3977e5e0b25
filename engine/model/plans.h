#pragma once

/* What a plan means for a suite. */

#include "format/plan.h"
#include "model/criterion.h"
#include "model/suite.h"

/* The criterion in the plan's `# criterion:` and `# depth:` notes, or the default. */
Criterion plan_criterion(const Plan *plan);

/* The suite's tests in the order that the plan runs them: those that it does not name, then its run lines.
 * The caller frees the list. */
uint32_t *plan_tests_to_run(const Plan *plan, const Suite *suite, uint32_t *count);
