#include "cli/diff_options.h"
#include "cli/inputs.h"
#include "import/recording_paths.h"
#include "report/export.h"
#include "report/hotspots/formats.h"
#include "report/summary.h"
#include "report/test_tree.h"

#include <stdlib.h>

static const Option option_test = {.name = "test",
                                   .value = "NAME",
                                   .help =
                                       "Show one test and its tree of calls; the end of its name is enough"};
static const Option option_all = {.name = "all", .help = "List every test, not only a few of each kind"};
static const Option option_hotspots = {
    .name = "hotspots", .help = "Show what costs the most test time: changes, tests and set-up"};

static bool check_options(const Arguments *arguments, Error *error) {
    if (!argument_given(arguments, &option_hotspots))
        return (!argument_given(arguments, &option_limit) || error_set(error, "--limit needs --hotspots")) &&
               (!argument_given(arguments, &option_ignore) || error_set(error, "--ignore needs --hotspots"));
    return (!argument_given(arguments, &option_test) && !criterion_is_given(arguments)) ||
           error_set(error, "--hotspots does not go with --test, --criterion or --depth");
}

static bool show_hotspots(const Arguments *arguments, Input *input, Error *error) {
    size_t limit = argument_given(arguments, &option_all) ? SIZE_MAX : DEFAULT_HOTSPOTS;
    if (input->is_matrix || input->recording.time_only)
        return error_set(error, "%s: --hotspots needs a recording with paths", input->label);
    if (!argument_limit(arguments, &limit, error))
        return false;
    if (arguments->operand_count == 1 && path_is_baseline(arguments->operands[0]))
        suite_trust_tests_without_production_code(&input->suite, &input->recording);
    Patterns ignored = argument_patterns(arguments, &option_ignore);
    Hotspots hotspots = hotspots_find(input, limit, ignored);
    free((void *)ignored.all);
    if (argument_given(arguments, &option_json))
        json_print(stdout, hotspots_json(&hotspots));
    else
        hotspots_print(stdout, &hotspots);
    hotspots_release(&hotspots);
    return true;
}

static bool show(const Arguments *arguments, Input *input, Error *error) {
    const char *name = argument_value(arguments, &option_test);
    uint32_t test = 0;
    if (name && !suite_find_test(&input->suite, name, &test, error))
        return error_set(error, "%s: %s", input->label, error->message);
    if (argument_given(arguments, &option_json))
        json_print(stdout, name ? export_test_json(input, test) : summary_json(input));
    else if (name)
        test_tree_print(stdout, input, test);
    else
        summary_print(stdout, input, argument_given(arguments, &option_all));
    return true;
}

static int run_show(const Arguments *arguments) {
    Input input;
    Error error;
    if (!check_options(arguments, &error) || !argument_any_input(arguments, &input, &error))
        return report_bad_input(&error);
    warn_of_missing_data(&input.recording);
    bool shown = (argument_given(arguments, &option_hotspots) ? show_hotspots(arguments, &input, &error)
                                                              : show(arguments, &input, &error));
    input_release(&input);
    return shown ? STATUS_OK : report_bad_input(&error);
}

const Command command_show = {
    .name = "show",
    .rank = 20,
    .summary = "Show what was recorded and what is missing, or one test's calls",
    .usage = "[REC...] [OPTION]...",
    .description =
        "Show what was recorded, which tests are always kept, and what is missing and why.\n" REC_HELP,
    .max_operands = ANY_NUMBER,
    .options = OPTIONS(&option_test, &option_hotspots, &option_limit, &option_ignore, &option_all,
                       CRITERION_OPTIONS, &option_json),
    .examples = EXAMPLES(
        {"coppice show", "Summarize the newest recording"},
        {"coppice show --hotspots", "Find what makes changes run so many tests"},
        {"coppice show --test 'CartTest#total'", "Show the calls that one test made"},
        {"coppice show --test 'CartTest#total' --criterion branch", "Show the branches that it took"}),
    .run = run_show,
};
