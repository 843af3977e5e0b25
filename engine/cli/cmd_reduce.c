#include "cli/solving.h"

static int run_reduce(const Arguments *arguments) {
    return run_solver(arguments, JOB_REDUCE);
}

const Command command_reduce = {
    .name = "reduce",
    .rank = 30,
    .summary = "Find the cheapest suite that covers the same call paths",
    .usage = "[REC...] [OPTION]...",
    .description =
        "Find the cheapest suite that covers the same call paths, and show what covering less would save. "
        "Tests that failed, are incomplete or reached no production code are always kept. Ctrl-C stops the "
        "search and gives the best suite so far.\n" REC_HELP,
    .max_operands = ANY_NUMBER,
    .options = OPTIONS(&option_plan_output, &option_for, &option_budget, SUITE_OPTIONS, &option_minimize,
                       &option_reduce_algorithm, &option_by, &option_time_limit, &option_seed, &option_json),
    .examples =
        EXAMPLES({"coppice reduce -o fast.plan", "Plan the cheapest suite for the newest recording"},
                 {"coppice reduce --criterion method --keep '*Smoke*'",
                  "Cover every method, and keep the smoke tests"},
                 {"coppice reduce --for faults --budget 25% -o quick.plan",
                  "Find the most faults in a quarter of the time"},
                 {"coppice reduce --budget 10m -o quick.plan", "Cover as many paths as ten minutes allow"},
                 {"coppice reduce coverage.csv --algorithm hgs --by cost --json",
                  "Run one of the published techniques on a matrix"}),
    .run = run_reduce,
};
