#include "cli/launching.h"
#include "report/launch/formats.h"
#include "support/json.h"

static const Option option_directory = {
    .name = "output",
    .letter = 'o',
    .value = "DIR",
    .help = "Record into this new or empty directory (default: a new one under .coppice)"};
static const Option option_order = {
    .name = "order",
    .value = "ORDER",
    .help = "The order of classes and methods; both runs CMD twice (default: usual)",
    .choices = CHOICES("usual", "reversed", "both")};

static bool judge(const Arguments *arguments, const LaunchRequest *request, const Launch *launch,
                  const Recording *recording) {
    (void)request;
    if (argument_given(arguments, &option_launch_json))
        json_print(stdout, record_json(launch, recording));
    summarize_record(launch, recording);
    return launch_recorded_all(launch, recording);
}

static int run_record(const Arguments *arguments) {
    LaunchRequest request = {.keeps_recording = true,
                             .directory = argument_value(arguments, &option_directory),
                             .order = (TestOrder)argument_choice(arguments, &option_order, ORDER_USUAL)};
    return launch_and_judge(arguments, request, judge);
}

const Command command_record = {
    .name = "record",
    .rank = 10,
    .summary = "Run a test command and record each test's call paths and time",
    .usage = "[-o DIR] [OPTION]... -- CMD...",
    .description =
        "Runs CMD with the agent in every JVM that runs JUnit or TestNG tests. CMD may be Maven, Gradle, "
        "java or a script that calls them; the build needs no edit. Its output, signals and exit "
        "status pass through.\n"
        "If CMD succeeds but nothing was recorded, or a module ran its tests without the agent, the "
        "exit status is 1.",
    .takes_command = true,
    .options = OPTIONS(&option_directory, &option_order, &option_agent, &option_attach, &option_launch_json),
    .examples =
        EXAMPLES({"coppice record -- mvn test", "Record a Maven build"},
                 {"coppice record -o tonight -- ./gradlew test", "Record into a directory of your own"},
                 {"coppice record --order both -- mvn test",
                  "Also in reverse, which shows select what libraries cache"},
                 {"coppice record --agent record=time -- mvn test",
                  "Record only times, without the probes' cost, for the paths recorded before"}),
    .run = run_record,
};
