#pragma once

/* The most requirements within a time. */

#include "solve/best/effort.h"
#include "solve/best/problem.h"

/* `cover` comes in as a full cover that costs more than `budget`, and leaves as the answer. True if no choice
 * within the budget covers more. */
bool budget_solve(const Problem *problem, int64_t budget, Cover *cover, Effort *effort);
