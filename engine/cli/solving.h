#pragma once

/* What `reduce` and `prioritize` share: their options, and the way from operands to an answer and a plan. */

#include "cli/common_options.h"
#include "solve/checked.h"

extern const Option option_reduce_algorithm, option_prioritize_algorithm, option_for, option_by,
    option_minimize, option_flat, option_time_limit;

int run_solver(const Arguments *arguments, Job job);
