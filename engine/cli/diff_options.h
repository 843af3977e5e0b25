#pragma once

/* The options for comparing nights, which diff and report share. */

#include "cli/arguments.h"
#include "diff/diff.h"

extern const Option option_fail_on, option_slower_ratio, option_slower_ms, option_noise, option_same_machine,
    option_limit;

#define DIFF_OPTIONS                                                                                         \
    &option_fail_on, &option_slower_ratio, &option_slower_ms, &option_noise, &option_same_machine,           \
        &option_limit

/* Leaves the plan out. */
bool argument_diff_options(const Arguments *arguments, DiffOptions *options, Error *error);

/* Leaves `limit` alone unless --limit was given. */
bool argument_limit(const Arguments *arguments, size_t *limit, Error *error);
