#include "baseline/layers.h"
#include "cli/inputs.h"
#include "model/metrics.h"
#include "report/selection_output.h"
#include "support/human.h"
#include "support/output_file.h"
#include "support/terminal.h"

#include <stdlib.h>

static const Option option_select_budget = {
    .name = "budget",
    .value = "TIME",
    .help =
        "Run only the most promising tests that fit a time (90s, 10m) or a share of the suite's time (25%)"};
static const Option option_root = {.name = "root",
                                   .value = "DIR",
                                   .help = "The checkout to compare (default: the project around this "
                                           "directory, or outside any the recorded one)"};
static const Option option_java_home = {
    .name = "java-home",
    .value = "DIR",
    .help = "The JDK that will run the tests (default: JAVA_HOME, or else java on the PATH)"};

/* One recording, or the layers of a baseline. */
typedef struct {
    Input input;
    Layers layers;
    Analyses analyses;
} Source;

static bool analyse_baseline(const Arguments *arguments, Source *source, SelectOptions options,
                             Error *error) {
    const char *path = arguments->operands[0], *pattern;
    if (!layers_add_baseline(&source->layers, path, error))
        return false;
    for (size_t i = 0; (pattern = argument_value_at(arguments, &option_keep, i)); i++)
        layers_keep(&source->layers, pattern);
    layers_settle(&source->layers);
    return (source->layers.evidence_count > 0 || error_set(error, "%s: the baseline holds no test", path)) &&
           analyses_make(&source->analyses, source->layers.evidence, source->layers.evidence_count, options,
                         error);
}

static bool analyse(const Arguments *arguments, Source *source, SelectOptions options, Error *error) {
    if (arguments->operand_count == 1 && path_is_baseline(arguments->operands[0]))
        return analyse_baseline(arguments, source, options, error);
    Input input;
    if (!argument_input(arguments, 0, NULL, &input, error))
        return false;
    source->input = input;
    if (input.is_matrix)
        return error_set(error, "%s: a matrix says nothing about the code; select needs a recording",
                         input.label);
    Evidence evidence = {.recording = &source->input.recording, .suite = &source->input.suite};
    return analyses_make(&source->analyses, &evidence, 1, options, error);
}

static void warn(const Selection *selection, int64_t most_ns, bool summary_follows) {
    int64_t cost_ns = selection_cost(&selection->suite, selection->tests, selection->count);
    if (selection->recorded_root)
        notice("recorded in %s; comparing with the checkout in %s", selection->recorded_root,
               selection->root);
    if (selection->everything && !summary_follows)
        notice("every test is affected: %s", selection->everything);
    if (selection->over_budget > 0)
        notice("the budget leaves out %s that the changes can affect",
               human_plural(selection->over_budget, "test").text);
    if (cost_ns > most_ns)
        notice("the tests that always run take %s, which is over the budget", human_duration(cost_ns).text);
}

static void print_summary(const Selection *selection, const char *plan_path) {
    selection_print(stdout, selection);
    if (plan_path)
        printf("\nWrote %s; 'coppice run PLAN -- COMMAND' runs it.\n", printable(plan_path).text);
}

static bool deliver(const Arguments *arguments, const Selection *selection, int64_t most_ns, Error *error) {
    const char *plan_path = argument_value(arguments, &option_plan_output);
    bool json = argument_given(arguments, &option_json),
         plan_on_stdout = plan_path && output_is_stdout(plan_path);
    if (json && plan_on_stdout)
        return error_set(error, "the plan and --json cannot both go to stdout");
    if (plan_path &&
        !selection_write_plan(selection, argument_value(arguments, &option_select_budget), plan_path, error))
        return false;
    warn(selection, most_ns, !json && !plan_on_stdout);
    if (json)
        json_print(stdout, selection_json(selection));
    else if (!plan_on_stdout)
        print_summary(selection, plan_path);
    return true;
}

static int run_select(const Arguments *arguments) {
    Error error;
    const char *budget_text = argument_value(arguments, &option_select_budget);
    SelectOptions options = {argument_value(arguments, &option_root),
                             argument_value(arguments, &option_java_home),
                             {.ignored = argument_patterns(arguments, &option_ignore)}};
    Budget budget = {0};
    Source source = {0};
    Selection selection = {0};
    bool done = (!budget_text || budget_parse(budget_text, &budget, &error)) &&
                check_output_path(arguments, argument_value(arguments, &option_plan_output), &error) &&
                analyse(arguments, &source, options, &error);
    if (done) {
        int64_t most_ns = budget_text ? budget_ns(budget, analyses_total_cost(&source.analyses)) : INT64_MAX;
        selection_make(&selection, &source.analyses, most_ns);
        done = deliver(arguments, &selection, most_ns, &error);
    }
    free((void *)options.next_run.ignored.all);
    selection_release(&selection);
    analyses_release(&source.analyses);
    layers_release(&source.layers);
    input_release(&source.input);
    return done ? STATUS_OK : report_bad_input(&error);
}

const Command command_select = {
    .name = "select",
    .rank = 50,
    .summary = "Find the tests that the changes since a recording can affect",
    .usage = "[REC...] [-o PLAN] [OPTION]...",
    .description =
        "Compares the compiled classes and resources on disk with the recording, method by method, so "
        "compile the code and its tests first. The tests most likely to show a change soonest come first.\n"
        "New, changed, failed and incomplete tests always run. A changed dependency, build file "
        "or JDK runs all the tests of the JVMs that can see it.\nREC defaults to the newest recording of a "
        "full run under .coppice/, and may be a baseline.",
    .max_operands = ANY_NUMBER,
    .options = OPTIONS(&option_plan_output, &option_select_budget, &option_keep, &option_ignore, &option_root,
                       &option_java_home, &option_json),
    .examples =
        EXAMPLES({"coppice select -o changed.plan", "After compiling, against the newest recording"},
                 {"coppice select last-night --budget 2m -o changed.plan", "The most promising two minutes"}),
    .run = run_select,
};
