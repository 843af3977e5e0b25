#pragma once

/* Loading a command's inputs, with warnings on stderr for what they lack. */

#include "cli/common_options.h"
#include "format/plan.h"
#include "model/input.h"

/* Loads the operands from `first` on, under --criterion, --depth and --keep. A plan, which may be NULL,
 * supplies those that were not given from its notes. Refuses a recording that holds only times. */
bool argument_input(const Arguments *arguments, size_t first, const Plan *plan, Input *input, Error *error);

/* The same with no plan, and a default criterion of the caller's. */
bool argument_input_under(const Arguments *arguments, Criterion fallback, Input *input, Error *error);

/* The same with no plan, but it takes a recording of times too, and warns of nothing. */
bool argument_any_input(const Arguments *arguments, Input *input, Error *error);

/* If the recording lacks the criterion's branches, the first refuses it, and the second warns and leaves them
 * out. */
bool check_has_branches(const Recording *recording, Criterion criterion, Error *error);
Criterion criterion_allowed_by(const Recording *recording, Criterion criterion);

/* Refuses an output, which may be NULL, that cannot be written or that would replace an input. */
bool check_output_path(const Arguments *arguments, const char *path, Error *error);

/* The same for an input that an option names. Either path may be NULL. */
bool check_input_is_spared(const char *input_path, const char *output_path, Error *error);

/* Warns of files that stop early and of a partial run. */
void warn_of_missing_data(const Recording *recording);
