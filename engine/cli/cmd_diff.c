#include "cli/common_options.h"
#include "cli/diff_options.h"
#include "cli/inputs.h"
#include "cli/night_inputs.h"
#include "import/recording_paths.h"
#include "report/diff/formats.h"
#include "support/json.h"
#include "support/output_file.h"

enum { DEFAULT_NIGHTS = 8, DEFAULT_LIMIT = 10 };
typedef enum { FORMAT_TEXT, FORMAT_JSON, FORMAT_MARKDOWN } Format;

static const Option option_plan = {
    .name = "plan", .value = "PLAN", .help = "Say whether this plan has gone stale"};
static const Option option_format = {.name = "format",
                                     .value = "FORMAT",
                                     .help = "How to print the result (default: text)",
                                     .choices = CHOICES("text", "json", "markdown")};
static const Option option_summary = {
    .name = "summary", .value = "FILE", .help = "Also write the result to FILE, as Markdown"};

static bool load_operands(const Arguments *arguments, Nights *nights, Error *error) {
    size_t count = arguments->operand_count;
    if (count > 1)
        return load_nights(nights, arguments->operands, count - 1, error) &&
               load_night(nights, arguments->operands[count - 1], error);
    if (count == 1)
        return load_nights(nights, arguments->operands, 1, error);
    PathList newest = {0};
    bool loaded = recordings_newest(DEFAULT_NIGHTS, &newest, error);
    for (size_t i = 0; loaded && i < newest.count; i++)
        loaded = load_night(nights, newest.paths[i], error);
    path_list_release(&newest);
    return loaded;
}

static bool check_criterion(const Nights *nights, Criterion criterion, Error *error) {
    if (nights->are_matrices)
        return error_set(error, "a matrix has no call paths, so --criterion and --depth do not apply");
    const Recording *old = nights_old_with_paths(nights);
    return check_has_branches(nights_new(nights), criterion, error) &&
           (!old || check_has_branches(old, criterion, error));
}

static bool check_comparable(const Nights *nights, const DiffOptions *options, Error *error) {
    const Recording *tonight = nights_new(nights);
    if (nights->count == 1 && !options->plan)
        return error_set(error, "%s is the only recording; diff needs an old and a new one, or --plan",
                         tonight->label);
    if (options->criterion && !check_criterion(nights, *options->criterion, error))
        return false;
    if (options->fail_on[CHECK_STALE] && !options->plan)
        return error_set(error, "--fail-on stale needs --plan");
    return !options->plan || !tonight->time_only || nights_old_with_paths(nights) ||
           error_set(error, "%s holds only times (record=time), so it cannot judge a plan", tonight->label);
}

static bool write_summary(const Outline *outline, const char *path, Error *error) {
    OutputFile output;
    if (!output_open(&output, path, error))
        return false;
    outline_print_markdown(outline, output.stream);
    return output_commit(&output, error);
}

static int print_diff(const Arguments *arguments, Nights *nights, DiffOptions options, size_t limit) {
    nights_seal(nights);
    Diff diff = compare_nights(nights, options);
    Outline outline = diff_outline(&diff, limit);
    Format format = (Format)argument_choice(arguments, &option_format, FORMAT_TEXT);
    if (format == FORMAT_JSON || argument_given(arguments, &option_json))
        json_print(stdout, diff_json(&diff));
    else if (format == FORMAT_MARKDOWN)
        outline_print_markdown(&outline, stdout);
    else
        outline_print_text(&outline, stdout);

    int status = diff_fails(&diff) ? STATUS_CHECK_FAILED : STATUS_OK;
    const char *summary = argument_value(arguments, &option_summary);
    Error error;
    if (summary && !write_summary(&outline, summary, &error))
        status = report_bad_input(&error);
    outline_release(&outline);
    diff_release(&diff);
    return status;
}

static int run_diff(const Arguments *arguments) {
    Error error;
    DiffOptions options;
    Plan plan = {0};
    Criterion criterion;
    size_t limit = DEFAULT_LIMIT;
    const char *plan_path = argument_value(arguments, &option_plan),
               *summary = argument_value(arguments, &option_summary);
    if (!check_output_path(arguments, summary, &error) ||
        !check_input_is_spared(plan_path, summary, &error) ||
        !argument_diff_options(arguments, &options, &error) || !argument_limit(arguments, &limit, &error) ||
        !argument_criterion(arguments, &criterion, &error))
        return report_bad_input(&error);
    options.criterion = criterion_is_given(arguments) ? &criterion : NULL;
    options.plan_path = plan_path;
    options.plan = options.plan_path ? &plan : NULL;
    if (options.plan && !plan_read(&plan, options.plan_path, &error))
        return report_bad_input(&error);

    Nights nights;
    nights_init(&nights);
    int status = load_operands(arguments, &nights, &error) && check_comparable(&nights, &options, &error)
                     ? print_diff(arguments, &nights, options, limit)
                     : report_bad_input(&error);
    nights_release(&nights);
    plan_release(&plan);
    return status;
}

const Command command_diff = {
    .name = "diff",
    .rank = 80,
    .summary = "Show what got slower, lost coverage or began to fail",
    .usage = "[OLD... NEW] [OPTION]...",
    .description =
        "Compares the last recording with those before it, which come oldest first. More nights in "
        "the baseline tell more about each test's noise. With no operands it takes the newest eight "
        "under .coppice/.\n"
        "Exits with 1 if a test is slower, a method that still exists is no longer reached, or a test "
        "has begun to fail; --fail-on changes that.",
    .max_operands = ANY_NUMBER,
    .options =
        OPTIONS(&option_plan, CRITERION_OPTIONS, DIFF_OPTIONS, &option_format, &option_json, &option_summary),
    .examples = EXAMPLES({"coppice diff last-night tonight", "Compare two recordings"},
                         {"coppice diff nights/* tonight --format markdown", "Write a job summary"},
                         {"coppice diff last-night tonight --criterion branch",
                          "List the branches that are no longer taken too"},
                         {"coppice diff tonight --plan fast.plan --fail-on stale", "Check a plan"}),
    .run = run_diff,
};
