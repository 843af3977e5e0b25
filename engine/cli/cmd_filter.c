#include "cli/launching.h"
#include "report/launch/filters.h"
#include "support/output_file.h"

static const Option option_format = {.name = "format",
                                     .value = "TOOL",
                                     .help = "Whose filter to write",
                                     .required = true,
                                     .choice_at = filter_format_name};
static const Option option_output = {
    .name = "output", .letter = 'o', .value = "FILE", .help = "Write to a file instead of stdout"};

static int run_filter(const Arguments *arguments) {
    const char *path = argument_value(arguments, &option_output);
    LoadedPlan loaded;
    OutputFile output;
    Error error;
    bool written = loaded_plan_read(&loaded, arguments, &error) && output_open(&output, path, &error);
    if (written) {
        filter_write(output.stream, filter_format_at(argument_choice(arguments, &option_format, 0)),
                     &loaded.schedule);
        written = output_commit(&output, &error);
    }
    loaded_plan_release(&loaded);
    return written ? STATUS_OK : report_bad_input(&error);
}

const Command command_filter = {
    .name = "filter",
    .rank = 65,
    .summary = "Write a plan as a filter, for a build that cannot load the agent",
    .usage = "PLAN --format surefire|gradle|console [OPTION]...",
    .description =
        "Writes a Surefire excludes file, a Gradle init script or an argument file for JUnit's console "
        "launcher. A filter leaves out what the plan skips, but cannot give the plan's order; the "
        "command says what else the form cannot express.",
    .min_operands = 1,
    .max_operands = 1,
    .options = OPTIONS(&option_format, &option_output, &option_rest, &option_shard),
    .examples = EXAMPLES(
        {"coppice filter fast.plan --format surefire -o fast.excludes",
         "For mvn test -Dsurefire.excludesFile=$PWD/fast.excludes"},
        {"coppice filter fast.plan --format gradle -o fast.gradle", "For gradle test -I fast.gradle"}),
    .run = run_filter,
};
