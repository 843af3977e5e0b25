#pragma once

/* `--for faults`: the most faults that can be expected for the time. docs/algorithms.md describes the method.
 * The options must have `sites`. */

#include "solve/common/technique.h"

/* Spends the budget. Without one, it covers the suite's requirements and adds second tests. */
SolveFunction faults_reduce;

/* What it allows itself without a budget, given the cover. */
int64_t faults_default_budget(const Suite *suite, const Solution *cover);

/* Tests that failed last time come first. */
SolveFunction faults_prioritize;
