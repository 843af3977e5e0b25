#pragma once

/* `--algorithm best`. docs/algorithms.md describes the method and the limits. */

#include "solve/common/technique.h"

/* The cheapest or smallest cover, or with a budget the most requirements. Tests are in the suite's order. */
SolveFunction best_reduce;

/* The order that covers the requirements soonest, tests that failed last time first. */
SolveFunction best_prioritize;
