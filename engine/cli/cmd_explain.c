#include "cli/diff_options.h"
#include "cli/inputs.h"
#include "report/explain/formats.h"
#include "support/json.h"

enum { DEFAULT_LIMIT = 10 };

static int print_explanation(const Arguments *arguments, const Plan *plan, const Input *input, size_t limit) {
    Error error;
    Explanation explanation;
    if (!explain_test(&explanation, plan, input, arguments->operands[1], &error))
        return report_bad_input(&error);
    if (argument_given(arguments, &option_json)) {
        json_print(stdout, explanation_json(&explanation));
    } else {
        Outline outline = explanation_outline(&explanation, limit);
        outline_print_text(&outline, stdout);
        outline_release(&outline);
    }
    explanation_release(&explanation);
    return STATUS_OK;
}

static int run_explain(const Arguments *arguments) {
    Error error;
    Plan plan;
    size_t limit = DEFAULT_LIMIT;
    if (!argument_limit(arguments, &limit, &error) || !plan_read(&plan, arguments->operands[0], &error))
        return report_bad_input(&error);
    Input input;
    if (!argument_input(arguments, 2, &plan, &input, &error)) {
        plan_release(&plan);
        return report_bad_input(&error);
    }
    int status = print_explanation(arguments, &plan, &input, limit);
    input_release(&input);
    plan_release(&plan);
    return status;
}

const Command command_explain = {
    .name = "explain",
    .rank = 70,
    .summary = "Say why a plan keeps a test, or which kept tests cover it",
    .usage = "PLAN TEST [REC...] [OPTION]...",
    .description =
        "For a kept test: the rule or the change that keeps it, and the paths that no other kept test "
        "covers. For a skipped test: a few kept tests that cover its paths. TEST may leave out the "
        "package. The criterion is the one that the plan was made with.",
    .min_operands = 2,
    .max_operands = ANY_NUMBER,
    .options = OPTIONS(SUITE_OPTIONS, &option_limit, &option_json),
    .examples = EXAMPLES(
        {"coppice explain fast.plan 'CartTest#total'", "Explain one test from the newest recording"}),
    .run = run_explain,
};
