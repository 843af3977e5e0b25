#include "cli/inputs.h"

#include "import/load_input.h"
#include "model/plans.h"
#include "support/human.h"
#include "support/terminal.h"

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
        notice("%s is partial: it was recorded under a plan, and lacks the tests that the plan skipped",
               recording->label);
}

static bool check_usable(const Arguments *arguments, const Input *input, Error *error) {
    if (input->is_matrix &&
        (argument_given(arguments, &option_criterion) || argument_given(arguments, &option_depth)))
        return error_set(error, "%s: a matrix has no call paths, so --criterion and --depth do not apply",
                         input->label);
    return !input->recording.time_only ||
           error_set(error, "%s holds only times (record=time); name a recording with paths as well",
                     input->label);
}

bool argument_input(const Arguments *arguments, size_t first, const Plan *plan, Input *input, Error *error) {
    Criterion criterion = plan ? plan_criterion(plan) : (Criterion){0};
    if (!argument_criterion(arguments, &criterion, error) ||
        !input_load(input, arguments->operands + first, arguments->operand_count - first, criterion, error))
        return false;
    if (!check_usable(arguments, input, error)) {
        input_release(input);
        return false;
    }
    warn_of_missing_data(&input->recording);
    argument_keep(arguments, &input->suite);
    const char *pattern;
    for (size_t i = 0;
         plan && !argument_given(arguments, &option_keep) && (pattern = plan_note(plan, "keep", i)); i++)
        suite_keep_matching(&input->suite, pattern);
    return true;
}
