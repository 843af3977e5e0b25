#pragma once

/* `--for faults`: the most faults that can be expected for the time. docs/faults.md describes the method. The
 * options must have `sites`. */

#include "solve/common/technique.h"

/* Spends the budget. Without one, it covers the suite's requirements and adds second tests. */
SolveFunction faults_reduce;

/* Tests that failed last time come first. */
SolveFunction faults_prioritize;
