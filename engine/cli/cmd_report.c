#include "cli/common_options.h"
#include "cli/diff_options.h"
#include "cli/inputs.h"
#include "cli/night_inputs.h"
#include "import/fault_file.h"
#include "import/recording_paths.h"
#include "model/plans.h"
#include "report/hotspots/formats.h"
#include "report/page/page.h"
#include "solve/checked.h"
#include "support/output_file.h"
#include "support/terminal.h"

#include <stdlib.h>

enum { DEFAULT_LIMIT = 100 };

static const Option option_output = {.name = "output",
                                     .letter = 'o',
                                     .value = "FILE",
                                     .help = "Write the page here; - is stdout",
                                     .required = true};
static const Option option_plan = {
    .name = "plan", .value = "PLAN", .help = "Show this plan, not the one that 'coppice reduce' would make"};
static const Option option_faults = {
    .name = "faults",
    .value = "FILE",
    .help = "Show which of these faults the plan misses; as for 'coppice evaluate'"};

static bool load_operands(const Arguments *arguments, Nights *nights, Error *error) {
    if (arguments->operand_count > 0)
        return load_nights(nights, arguments->operands, arguments->operand_count, error);
    PathList newest = {0};
    bool loaded = recordings_default(&newest, error) &&
                  load_nights(nights, (const char *const *)newest.paths, newest.count, error);
    path_list_release(&newest);
    return loaded;
}

static bool choose_tests(const Page *page, Solution *solution, Error *error) {
    if (page->plan) {
        solution->tests = plan_tests_to_run(page->plan, page->suite, &solution->count);
        return true;
    }
    double seconds;
    return solve_checked(technique_named("best"), JOB_REDUCE, page->suite,
                         &(SolveOptions){.metric = BY_RATIO}, solution, &seconds, error);
}

static bool write_page(const char *path, Page page, DiffOptions options, size_t most_hotspots, Error *error) {
    Solution solution = {0};
    OutputFile output;
    bool written = choose_tests(&page, &solution, error) && output_open(&output, path, error);
    if (written) {
        Diff diff = compare_nights(page.nights, options);
        page.diff = page.nights->count > 1 ? &diff : NULL;
        Hotspots hotspots =
            page.input->is_matrix ? (Hotspots){0} : hotspots_find(page.input, most_hotspots, (Patterns){0});
        page.hotspots = page.input->is_matrix ? NULL : &hotspots;
        page.tests = solution.tests;
        page.test_count = solution.count;
        page_write(output.stream, &page);
        hotspots_release(&hotspots);
        diff_release(&diff);
        written = output_commit(&output, error);
    }
    free(solution.tests);
    return written;
}

static void pin_tests(const Arguments *arguments, const Plan *plan, Suite *suite) {
    argument_keep(arguments, suite);
    for (size_t i = 0; plan && plan_note(plan, "keep", i); i++)
        suite_keep_matching(suite, plan_note(plan, "keep", i));
}

static bool report_on(const Arguments *arguments, Nights *nights, const Plan *plan, Error *error) {
    Page page = {.nights = nights,
                 .plan = plan,
                 .plan_path = argument_value(arguments, &option_plan),
                 .limit = DEFAULT_LIMIT};
    Criterion criterion = plan ? plan_criterion(plan) : (Criterion){0};
    DiffOptions options;
    if (!argument_diff_options(arguments, &options, error) ||
        !argument_limit(arguments, &page.limit, error) || !argument_criterion(arguments, &criterion, error) ||
        !load_operands(arguments, nights, error))
        return false;
    if (nights_new(nights)->time_only)
        return error_set(error, "%s holds only times (record=time); name a recording with paths before it",
                         nights_new(nights)->label);
    if (criterion_is_given(arguments) && !check_has_branches(nights_new(nights), criterion, error))
        return false;
    if (!nights->are_matrices)
        criterion = criterion_allowed_by(nights_new(nights), criterion);
    nights_seal(nights);
    Input *input = nights_new_input(nights, criterion);
    pin_tests(arguments, plan, &input->suite);
    page.input = input;
    page.suite = &input->suite;
    Faults faults = {0};
    const char *faults_path = argument_value(arguments, &option_faults);
    page.faults = faults_path ? &faults : NULL;
    size_t most_hotspots = argument_given(arguments, &option_limit) ? page.limit : DEFAULT_HOTSPOTS;
    bool written = (!faults_path || faults_read(faults_path, input, &faults, error)) &&
                   write_page(argument_value(arguments, &option_output), page, options, most_hotspots, error);
    faults_release(&faults);
    return written;
}

static int run_report(const Arguments *arguments) {
    Error error;
    Plan plan = {0};
    const char *plan_path = argument_value(arguments, &option_plan),
               *path = argument_value(arguments, &option_output);
    if (!check_output_path(arguments, path, &error) || !check_input_is_spared(plan_path, path, &error) ||
        !check_input_is_spared(argument_value(arguments, &option_faults), path, &error) ||
        (plan_path && !plan_read(&plan, plan_path, &error)))
        return report_bad_input(&error);
    Nights nights;
    nights_init(&nights);
    bool written = report_on(arguments, &nights, plan_path ? &plan : NULL, &error);
    nights_release(&nights);
    plan_release(&plan);
    if (written && !output_is_stdout(path))
        printf("Wrote %s\n", printable(path).text);
    return written ? STATUS_OK : report_bad_input(&error);
}

const Command command_report = {
    .name = "report",
    .rank = 90,
    .summary = "Write one self-contained HTML page",
    .usage = "[REC...] -o FILE.html [OPTION]...",
    .description =
        "The page shows what a plan saves and may miss, coverage over time, hotspots, the call tree and a "
        "table of the tests, all from the last recording. Given several nights, oldest first, it "
        "adds trends and what "
        "'coppice diff' says of them. It loads nothing from the network.",
    .max_operands = ANY_NUMBER,
    .options = OPTIONS(&option_output, &option_plan, &option_faults, SUITE_OPTIONS, DIFF_OPTIONS),
    .examples = EXAMPLES(
        {"coppice report --plan fast.plan -o report.html", "Show a plan on the newest recording"},
        {"coppice report --faults mutations.xml -o report.html", "Show which of PIT's mutants it misses"},
        {"coppice report nights/* -o report.html", "Add trends and the last night's changes"}),
    .run = run_report,
};
