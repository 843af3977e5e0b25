#include "cli/inputs.h"

#include "import/load_input.h"
#include "model/plans.h"
#include "support/human.h"
#include "support/output_file.h"
#include "support/terminal.h"

#include <sys/stat.h>

void warn_of_missing_data(const Recording *recording) {
    const Jvm *first_unfinished = NULL;
    uint32_t unfinished = 0;
    for (uint32_t i = 0; i < recording->jvm_count; i++)
        if (!recording->jvms[i].closed && unfinished++ == 0)
            first_unfinished = &recording->jvms[i];
    if (first_unfinished)
        notice("%s%s stops early (%s): its JVM was killed or is still running; the tests that it finished "
               "are used",
               first_unfinished->file, unfinished > 1 ? ", among others," : "",
               first_unfinished->torn ? "its last record is torn" : "it was never closed");
    if (recording->stillborn_count > 0)
        notice("%s: ignoring %s cut off before any test", recording->label,
               human_plural(recording->stillborn_count, "file").text);
    if (recording->partial)
        notice("%s ran under a plan: any tests that it skipped, or left to other shards, are missing",
               recording->label);
}

bool check_has_branches(const Recording *recording, Criterion criterion, Error *error) {
    return !criterion_has(criterion, CRITERION_BRANCH) || recording_has_branches(recording) ||
           error_set(
               error,
               "%s has no branches, since it is from an earlier release or was made with record=paths or "
               "record=time; record again, or leave branch out of --criterion",
               recording->label);
}

Criterion criterion_allowed_by(const Recording *recording, Criterion criterion) {
    if (!criterion_has(criterion, CRITERION_BRANCH) || recording_has_branches(recording))
        return criterion;
    notice("%s has no branches, so only calls count; a new recording has both", recording->label);
    return criterion_without_branches(criterion);
}

/* `criterion` holds unless one is given. */
static bool load(const Arguments *arguments, size_t first, const Plan *plan, Criterion criterion,
                 Input *input, Error *error) {
    const char *const *paths = arguments->operands + first;
    size_t count = arguments->operand_count - first;
    bool chosen = criterion_is_given(arguments);
    if (chosen && count == 1 && path_is_matrix(paths[0]))
        return error_set(error, "%s: a matrix has no call paths, so --criterion and --depth do not apply",
                         paths[0]);
    if (!argument_criterion(arguments, &criterion, error) ||
        !input_load(input, paths, count, criterion, error))
        return false;
    if (chosen && !check_has_branches(&input->recording, criterion, error)) {
        input_release(input);
        return false;
    }
    if (!input->is_matrix && criterion_has(criterion, CRITERION_BRANCH) &&
        !recording_has_branches(&input->recording))
        input_apply_criterion(input, criterion_allowed_by(&input->recording, criterion));
    argument_keep(arguments, &input->suite);
    const char *pattern;
    for (size_t i = 0;
         plan && !argument_given(arguments, &option_keep) && (pattern = plan_note(plan, "keep", i)); i++)
        suite_keep_matching(&input->suite, pattern);
    return true;
}

bool argument_any_input(const Arguments *arguments, Input *input, Error *error) {
    return load(arguments, 0, NULL, (Criterion){0}, input, error);
}

static bool check_has_paths(Input *input, Error *error) {
    if (input->recording.time_only) {
        error_format(error, "%s holds only times (record=time); name a recording with paths as well",
                     input->label);
        input_release(input);
        return false;
    }
    warn_of_missing_data(&input->recording);
    return true;
}

bool argument_input(const Arguments *arguments, size_t first, const Plan *plan, Input *input, Error *error) {
    return load(arguments, first, plan, plan ? plan_criterion(plan) : (Criterion){0}, input, error) &&
           check_has_paths(input, error);
}

bool argument_input_under(const Arguments *arguments, Criterion fallback, Input *input, Error *error) {
    return load(arguments, 0, NULL, fallback, input, error) && check_has_paths(input, error);
}

bool check_input_is_spared(const char *input_path, const char *output_path, Error *error) {
    struct stat input, output;
    bool same = input_path && output_path && stat(input_path, &input) == 0 &&
                stat(output_path, &output) == 0 && input.st_dev == output.st_dev &&
                input.st_ino == output.st_ino;
    return !same || error_set(error, "%s is an input; choose another name for the output", output_path);
}

bool check_output_path(const Arguments *arguments, const char *path, Error *error) {
    struct stat output;
    bool exists = path && stat(path, &output) == 0;
    if (output_is_stdout(path) || (exists && !S_ISREG(output.st_mode) && !S_ISDIR(output.st_mode)))
        return true;
    for (size_t i = 0; i < arguments->operand_count; i++)
        if (!check_input_is_spared(arguments->operands[i], path, error))
            return false;
    OutputFile trial;
    if (!output_open(&trial, path, error))
        return false;
    output_discard(&trial);
    return true;
}
