#include "cli/launching.h"
#include "report/launch/formats.h"
#include "support/json.h"

static const Option option_record = {
    .name = "record", .value = "DIR", .help = "Also record call paths, into this new or empty directory"};

static bool judge(const Arguments *arguments, const LaunchRequest *request, const Launch *launch,
                  const Recording *recording) {
    RunComparison comparison;
    run_comparison_make(&comparison, &launch->schedule, recording);
    if (argument_given(arguments, &option_launch_json))
        json_print(stdout, run_json(launch, recording, &comparison));
    summarize_run(launch, recording, request->schedule, &comparison);
    bool passed = launch->reports.unseen_count == 0 && run_did_its_part(&comparison);
    run_comparison_release(&comparison);
    return passed;
}

static int run_plan(const Arguments *arguments) {
    LoadedPlan loaded;
    Error error;
    int status;
    if (loaded_plan_read(&loaded, arguments, &error)) {
        announce_schedule(&loaded.schedule);
        LaunchRequest request = {.schedule = &loaded.schedule,
                                 .plan_name = arguments->operands[0],
                                 .plan_text = buffer_as_text(&loaded.contents),
                                 .keeps_recording = argument_given(arguments, &option_record),
                                 .directory = argument_value(arguments, &option_record)};
        status = launch_and_judge(arguments, request, judge);
    } else {
        status = report_bad_input(&error);
    }
    loaded_plan_release(&loaded);
    return status;
}

const Command command_run = {
    .name = "run",
    .rank = 60,
    .summary = "Run a test command under a plan",
    .usage = "PLAN [OPTION]... -- CMD...",
    .description =
        "Runs CMD so that it starts the plan's tests, in the plan's order, and those that the plan does "
        "not name. A class with a declared order or dependencies stays whole. Afterwards it compares "
        "what ran with the plan.\n"
        "CMD's own failure sets the exit status. Otherwise it is 1 if planned tests exist and none "
        "ran, or if a module ran its tests without the agent.",
    .min_operands = 1,
    .max_operands = 1,
    .takes_command = true,
    .options = OPTIONS(&option_rest, &option_shard, &option_record, &option_agent, &option_attach,
                       &option_launch_json),
    .examples = EXAMPLES({"coppice run fast.plan -- mvn test", "Run the plan"},
                         {"coppice run fast.plan --rest -- mvn test", "Then run what it skipped"},
                         {"coppice run all.plan --shard 2/4 --record shard-2 -- ./gradlew test",
                          "Run and record the second of four parts"}),
    .run = run_plan,
};
