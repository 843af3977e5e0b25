#include "baseline/review.h"
#include "baseline/seeds.h"
#include "cli/common_options.h"
#include "cli/launching.h"
#include "launch/directories.h"
#include "report/launch/ledger_output.h"
#include "support/json.h"
#include "support/terminal.h"

#include <stdlib.h>

enum { MOST_PASSES = 3 };

static const Option option_all = {
    .name = "all", .help = "Run every test, and name any failure that selection would have missed"};
static const Option option_test_budget = {
    .name = "budget",
    .value = "TIME",
    .help = "Run only the most promising due tests that fit a time (2m) or a share (10%); the rest stay due"};
static const Option option_baseline = {
    .name = "baseline", .value = "DIR", .help = "Keep the baseline here (default: " DEFAULT_BASELINE ")"};
static const Option option_from = {
    .name = "from", .value = "REC", .help = "First add a recording to the baseline", .repeatable = true};
static const Option option_coverage = {.name = "coverage",
                                       .help = "Make JaCoCo's report and gate come out as in a full run"};

static bool read_orders(const Arguments *arguments, Orders *orders, Error *error) {
    const char *budget_text = argument_value(arguments, &option_test_budget);
    Budget budget = {0};
    bool read = !budget_text || budget_parse(budget_text, &budget, error);
    *orders = (Orders){.all = argument_given(arguments, &option_all),
                       .coverage = argument_given(arguments, &option_coverage),
                       .has_budget = budget_text != NULL,
                       .budget_is_share = budget.is_share,
                       .budget = budget.is_share ? budget.amount : (double)budget_ns(budget, 0),
                       .keep = argument_patterns(arguments, &option_keep),
                       .ignored = argument_patterns(arguments, &option_ignore)};
    return read && (!budget_text || !(orders->all || orders->coverage) ||
                    error_set(error, "--budget leaves tests out, so --%s cannot stand beside it",
                              orders->all ? "all" : "coverage"));
}

static bool open_baseline(const Arguments *arguments, Baseline *baseline, Error *error) {
    const char *path = argument_value(arguments, &option_baseline), *seed;
    bool opened = baseline_open(baseline, path ? path : DEFAULT_BASELINE, error);
    for (size_t i = 0; opened && (seed = argument_value_at(arguments, &option_from, i)); i++)
        opened = baseline_seed(baseline, seed, error);
    return opened;
}

typedef struct {
    Baseline baseline;
    Orders orders;
    LaunchRequest request;
    Ledger ledger;
    Launch launch; /* of the last pass */
    Unfinished unfinished;
} TestRun;

static bool wants_another_pass(const TestRun *run) {
    return (run->unfinished.shares_anew || run->unfinished.lost_coverage) && run->launch.end.status == 0 &&
           !run->orders.has_budget && !run->orders.is_last_pass;
}

static bool run_pass(TestRun *run, Error *error) {
    char *directory = scratch_directory_make(error);
    run->orders.directory = run->request.choosing.orders = directory;
    launch_release(&run->launch);
    run->launch.end.status = STATUS_BAD_INPUT;
    bool ran =
        directory && orders_write(&run->orders, error) && launch_run(&run->launch, &run->request, error);
    if (ran)
        run->unfinished = review_pass(&run->ledger, &run->baseline, &run->orders);
    if (ran && wants_another_pass(run) && run->unfinished.lost_coverage)
        review_undo_coverage(&run->orders);
    if (directory)
        directory_remove(directory);
    free(directory);
    return ran;
}

/* Gradle may pass over a task only where its last result is the one that is wanted now. */
static const char *reusable_result(const Orders *orders) {
    return orders->all || orders->has_budget ? NULL : orders->coverage ? "coverage" : "due";
}

static int run_passes(const Arguments *arguments, TestRun *run) {
    Error error;
    run->request.choosing =
        (Choosing){.baseline = run->baseline.path, .result = reusable_result(&run->orders)};
    bool ran = run_pass(run, &error);
    while (ran && wants_another_pass(run)) {
        announce_another_pass(run->unfinished);
        run->request.choosing.result = NULL;
        run->orders.is_last_pass = run->ledger.passes + 1 == MOST_PASSES;
        ran = run_pass(run, &error);
    }
    if (!ran) {
        notice("%s", error.message);
        return run->launch.end.status;
    }
    launch_read_reports(&run->launch, &run->ledger.classes);
    if (argument_given(arguments, &option_launch_json))
        json_print(stdout, ledger_json(&run->ledger, &run->launch, &run->orders));
    summarize_ledger(&run->ledger, &run->launch, &run->orders, arguments->passed);
    if (run->launch.end.status != 0)
        return run->launch.end.status;
    return run->ledger.missed.count > 0 ? STATUS_CHECK_FAILED : STATUS_OK;
}

static int run_test(const Arguments *arguments) {
    TestRun run = {.baseline.hold = -1};
    Error error;
    launch_request_complete(&run.request, arguments);
    int status =
        read_orders(arguments, &run.orders, &error) && open_baseline(arguments, &run.baseline, &error)
            ? run_passes(arguments, &run)
            : report_bad_input(&error);
    launch_release(&run.launch);
    ledger_release(&run.ledger);
    free((void *)run.request.settings);
    orders_release(&run.orders);
    baseline_close(&run.baseline);
    child_repeat_death(run.launch.end);
    return status;
}

const Command command_test = {
    .name = "test",
    .rank = 5,
    .summary = "Run only the tests that your changes can affect",
    .usage = "[OPTION]... -- CMD...",
    .description = "Runs CMD, such as 'mvn test'. Each test JVM skips the tests that passed before and whose "
                   "code, files, "
                   "dependencies and settings are unchanged, and starts with the likeliest failure. What ran "
                   "goes into the "
                   "baseline for next time; the first time, everything runs.\n"
                   "CMD's own failure sets the exit status. Otherwise it is 0, also when nothing is due.",
    .takes_command = true,
    .options = OPTIONS(&option_all, &option_test_budget, &option_keep, &option_ignore, &option_baseline,
                       &option_from, &option_coverage, &option_agent, &option_attach, &option_launch_json),
    .examples = EXAMPLES({"coppice test -- mvn test", "Run what is due"},
                         {"coppice test --all -- ./gradlew test", "Run everything, and audit the selection"},
                         {"coppice test --coverage -- mvn verify", "Keep a JaCoCo gate working"}),
    .run = run_test,
};
