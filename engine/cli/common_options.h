#pragma once

/* Options that mean the same in every command that has them. */

#include "cli/arguments.h"
#include "model/criterion.h"
#include "model/suite.h"
#include "select/checkout/comparison.h"

extern const Option option_json, option_criterion, option_depth, option_keep, option_budget, option_seed,
    option_plan_output, option_ignore;

/* The paragraph of help that explains the operands. */
#define REC_HELP                                                                                             \
    "REC is a recording's directory or one of its files, or else one CSV matrix. The default is the newest " \
    "recording of a full run under .coppice/."

#define CRITERION_OPTIONS &option_criterion, &option_depth
#define SUITE_OPTIONS CRITERION_OPTIONS, &option_keep

/* Whether --criterion or --depth was given. */
bool criterion_is_given(const Arguments *arguments);

/* Leaves `criterion` alone if neither was. */
bool argument_criterion(const Arguments *arguments, Criterion *criterion, Error *error);

/* The values of a repeatable option, with a NULL after them. The caller frees the list. */
Patterns argument_patterns(const Arguments *arguments, const Option *option);

/* Applies each --keep, and warns of a pattern that matches nothing. */
void argument_keep(const Arguments *arguments, Suite *suite);

typedef struct {
    bool given;
    bool is_share;
    double amount; /* a fraction of the suite's time, or nanoseconds */
} Budget;

/* 25%, or a time such as 500ms, 90s, 10m, 1h30m. */
bool budget_parse(const char *text, Budget *budget, Error *error);
bool argument_budget(const Arguments *arguments, Budget *budget, Error *error);
int64_t budget_ns(Budget budget, int64_t total_ns);
