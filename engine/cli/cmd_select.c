#include "cli/inputs.h"
#include "model/metrics.h"
#include "report/selection_output.h"
#include "support/human.h"
#include "support/memory.h"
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

static const Option option_ignore = {.name = "ignore",
                                     .value = "GLOB",
                                     .help = "Take no account of changes to the files that match",
                                     .repeatable = true};

/* The caller frees the list. */
static Ignored read_ignored(const Arguments *arguments) {
    size_t count = 0;
    while (argument_value_at(arguments, &option_ignore, count))
        count++;
    const char **patterns = NEW_ARRAY(const char *, count);
    for (size_t i = 0; i < count; i++)
        patterns[i] = argument_value_at(arguments, &option_ignore, i);
    return (Ignored){patterns, count};
}

static bool read_options(const Arguments *arguments, const Input *input, SelectOptions *options,
                         Error *error) {
    const char *budget_text = argument_value(arguments, &option_select_budget);
    Budget budget;
    if (input->is_matrix)
        return error_set(error, "%s: a matrix says nothing about the code; select needs a recording",
                         input->label);
    if (budget_text && !budget_parse(budget_text, &budget, error))
        return false;
    *options =
        (SelectOptions){argument_value(arguments, &option_root), argument_value(arguments, &option_java_home),
                        budget_text ? budget_ns(budget, suite_total_cost(&input->suite)) : INT64_MAX,
                        read_ignored(arguments)};
    return check_output_path(arguments, argument_value(arguments, &option_plan_output), error);
}

static void warn(const Selection *selection, SelectOptions options, bool summary_follows) {
    int64_t cost_ns = selection_cost(&selection->suite, selection->tests, selection->count);
    if (selection->recorded_root)
        notice("recorded in %s; comparing with the checkout in %s", selection->recorded_root,
               selection->root);
    if (selection->everything && !summary_follows)
        notice("every test is affected: %s", selection->everything);
    if (selection->over_budget > 0)
        notice("the budget leaves out %s that the changes can affect",
               human_plural(selection->over_budget, "test").text);
    if (cost_ns > options.budget_ns)
        notice("the tests that always run take %s, which is over the budget", human_duration(cost_ns).text);
}

static void print_summary(const Selection *selection, const char *plan_path) {
    selection_print(stdout, selection);
    if (plan_path)
        printf("\nWrote %s; 'coppice run PLAN -- COMMAND' runs it.\n", printable(plan_path).text);
}

static bool deliver(const Arguments *arguments, const Selection *selection, SelectOptions options,
                    Error *error) {
    const char *plan_path = argument_value(arguments, &option_plan_output);
    bool json = argument_given(arguments, &option_json),
         plan_on_stdout = plan_path && output_is_stdout(plan_path);
    if (json && plan_on_stdout)
        return error_set(error, "the plan and --json cannot both go to stdout");
    if (plan_path &&
        !selection_write_plan(selection, argument_value(arguments, &option_select_budget), plan_path, error))
        return false;
    warn(selection, options, !json && !plan_on_stdout);
    if (json)
        json_print(stdout, selection_json(selection));
    else if (!plan_on_stdout)
        print_summary(selection, plan_path);
    return true;
}

static int run_select(const Arguments *arguments) {
    Error error;
    Input input;
    if (!argument_input(arguments, 0, NULL, &input, &error))
        return report_bad_input(&error);
    SelectOptions options = {0};
    Selection selection = {0};
    bool done = read_options(arguments, &input, &options, &error) &&
                select_tests(&selection, &input.recording, &input.suite, options, &error) &&
                deliver(arguments, &selection, options, &error);
    free((void *)options.ignored.patterns);
    selection_release(&selection);
    input_release(&input);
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
        "full run under .coppice/.",
    .max_operands = ANY_NUMBER,
    .options = OPTIONS(&option_plan_output, &option_select_budget, &option_keep, &option_ignore, &option_root,
                       &option_java_home, &option_json),
    .examples =
        EXAMPLES({"coppice select -o changed.plan", "After compiling, against the newest recording"},
                 {"coppice select last-night --budget 2m -o changed.plan", "The most promising two minutes"}),
    .run = run_select,
};
