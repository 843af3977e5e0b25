#include "cli/launching.h"

#include "base/file.h"
#include "cli/common_options.h"
#include "import/load_recording.h"
#include "support/memory.h"
#include "support/terminal.h"

#include <stdlib.h>

const Option option_agent = {
    .name = "agent",
    .value = "KEY=VALUE",
    .help = "Give the agent an option: include, exclude, tests, record, order, memory or native",
    .repeatable = true};
const Option option_attach = {
    .name = "attach",
    .value = "TO",
    .help = "Reach every JVM through JAVA_TOOL_OPTIONS, or Maven through MAVEN_OPTS (default: auto)",
    .choices = CHOICES("auto", "java", "maven")};
const Option option_launch_json = {
    .name = "json", .help = "Print the result as one JSON object, and the command's output on stderr"};
const Option option_rest = {.name = "rest", .help = "Take the tests that the plan skips, as a second tier"};
const Option option_shard = {
    .name = "shard", .value = "K/N", .help = "Take the Kth of N parts that need about the same time"};

bool loaded_plan_read(LoadedPlan *loaded, const Arguments *arguments, Error *error) {
    *loaded = (LoadedPlan){0};
    const char *path = arguments->operands[0], *shard = argument_value(arguments, &option_shard);
    Portion portion = {.rest = argument_given(arguments, &option_rest)};
    Error cause;
    if (shard && !portion_parse_shard(&portion, shard, &cause))
        return error_set(error, "--shard %s", cause.message);
    if (!file_read(path, &loaded->contents, error) ||
        !plan_parse(&loaded->plan, buffer_as_text(&loaded->contents), path, error))
        return false;
    if (!schedule_init(&loaded->schedule, &loaded->plan, portion))
        out_of_memory();
    return true;
}

void loaded_plan_release(LoadedPlan *loaded) {
    schedule_release(&loaded->schedule);
    plan_release(&loaded->plan);
    buffer_release(&loaded->contents);
}

/* A script may rebuild between two test runs, so different code is no reason to refuse here. */
static bool load_what_ran(Recording *recording, const Launch *launch) {
    const char *directory = launch_output(launch);
    Error error;
    if (launch->file_count == 0 ||
        recording_load(recording, &directory, 1, (LoadOptions){.allow_different_code = true}, &error))
        return true;
    *recording = (Recording){0};
    notice("%s", error.message);
    return false;
}

static void read_reports(Launch *launch, const Recording *recording) {
    NameTable classes = {0};
    for (uint32_t i = 0; i < recording->classes.count; i++)
        name_table_add(&classes, text_of(recording->classes.scopes[i].name));
    for (uint32_t i = 0; i < recording->tests.count; i++)
        name_table_add(&classes, class_of_test(recording->tests.scopes[i].name));
    launch_read_reports(launch, &classes);
    name_table_release(&classes);
}

void launch_request_complete(LaunchRequest *request, const Arguments *arguments) {
    request->settings = argument_patterns(arguments, &option_agent).all;
    request->command = arguments->passed;
    request->carrier = (Carrier)argument_choice(arguments, &option_attach, CARRIER_AUTOMATIC);
    request->stdout_to_stderr = argument_given(arguments, &option_launch_json);
}

int launch_and_judge(const Arguments *arguments, LaunchRequest request, LaunchJudge *judge) {
    launch_request_complete(&request, arguments);
    Launch launch;
    Recording recording = {0};
    Error error;
    bool passed = launch_run(&launch, &request, &error);
    if (passed) {
        bool loaded = load_what_ran(&recording, &launch);
        read_reports(&launch, &recording);
        passed = judge(arguments, &request, &launch, &recording) && loaded;
    } else {
        notice("%s", error.message);
    }
    recording_release(&recording);
    launch_release(&launch);
    free((void *)request.settings);
    child_repeat_death(launch.end);
    return launch.end.status != 0 ? launch.end.status : passed ? STATUS_OK : STATUS_CHECK_FAILED;
}
