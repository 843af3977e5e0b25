#pragma once

#include "select/decisions.h"

/* Lists the tests that have a reason to run and fit the budget, the forced ones in any case, in a runnable
 * order that should show a failure soonest. The caller frees the list. */
uint32_t *rank_tests(const Suite *suite, const Decision *decisions, size_t cause_count, int64_t budget_ns,
                     uint32_t *count);
