#include "cli/solving.h"

static int run_prioritize(const Arguments *arguments) {
    return run_solver(arguments, JOB_PRIORITIZE);
}

const Command command_prioritize = {
    .name = "prioritize",
    .rank = 40,
    .summary = "Find the order that covers the call paths soonest",
    .usage = "[REC...] [OPTION]...",
    .description =
        "Find the order that covers the call paths soonest. JUnit runs a class's tests together, so best "
        "keeps them together; it puts the tests that failed last time first. Ctrl-C stops the search and "
        "gives the best order so far.\n" REC_HELP,
    .max_operands = ANY_NUMBER,
    .options =
        OPTIONS(&option_plan_output, &option_for, &option_budget, SUITE_OPTIONS, &option_flat,
                &option_prioritize_algorithm, &option_by, &option_time_limit, &option_seed, &option_json),
    .examples = EXAMPLES(
        {"coppice prioritize -o order.plan", "Plan the order for the newest recording"},
        {"coppice prioritize --for faults -o order.plan",
         "Plan the order in which a failure should come soonest"},
        {"coppice prioritize --budget 25% -o quick.plan", "Choose and order a quarter of the suite's time"},
        {"coppice prioritize coverage.csv --algorithm grd --by ratio --json",
         "Run one of the published techniques on a matrix"}),
    .run = run_prioritize,
};
