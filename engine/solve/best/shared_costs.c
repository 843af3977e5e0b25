/* Reduces a suite through its nested form, and judges each answer by what it really costs. */

#include "model/metrics.h"
#include "solve/best/best.h"
#include "solve/best/reduce.h"
#include "solve/common/fill.h"
#include "solve/common/nested.h"

#include <stdlib.h>

static int64_t cost_of(const Suite *suite, const Solution *solution) {
    return selection_cost(suite, solution->tests, solution->count);
}

static bool reduce_charging(const Suite *suite, Settled settled, Charge charge, SolveOptions options,
                            Solution *solution, Error *error) {
    Suite nested = nested_suite(suite, settled.marks, charge);
    options.budget_ns -= settled.cost_ns;
    bool solved = reduce_nested(&nested, &options, solution, error);
    nested_suite_release(&nested);
    return solved;
}

/* Takes over `other`. The bound stays. */
static void prefer_if(bool better, Solution *solution, Solution other) {
    free(better ? solution->tests : other.tests);
    if (better) {
        solution->tests = other.tests;
        solution->count = other.count;
    }
}

/* A share makes a dear cost look cheap, so the cover that shuns all such costs is tried too. */
static void improve_cover(const Suite *suite, Settled settled, SolveOptions options, Solution *solution) {
    solution->lower_bound += settled.cost_ns;
    options.quick = true;
    options.time_limit_seconds /= 20;
    Solution wary;
    Error refusal;
    if (cost_of(suite, solution) > solution->lower_bound &&
        reduce_charging(suite, settled, CHARGE_IN_FULL, options, &wary, &refusal))
        prefer_if(cost_of(suite, &wary) < cost_of(suite, solution), solution, wary);
    solution->optimal = cost_of(suite, solution) == solution->lower_bound;
}

static void fit_budget(const Suite *suite, int64_t budget_ns, Solution *solution) {
    if (cost_of(suite, solution) <= budget_ns)
        return;
    Solution trimmed = fill_budget(suite, (Filling){FIRST_TEST_ONLY, budget_ns, *solution});
    Solution fresh = fill_budget(suite, (Filling){.returns = FIRST_TEST_ONLY, .budget_ns = budget_ns});
    prefer_if(selection_coverage(suite, fresh.tests, fresh.count) >
                  selection_coverage(suite, trimmed.tests, trimmed.count),
              &trimmed, fresh);
    free(solution->tests);
    *solution = trimmed;
}

bool best_reduce(const Suite *suite, const SolveOptions *options, Solution *solution, Error *error) {
    if (suite->shared_count == 0)
        return reduce_nested(suite, options, solution, error);
    Settled settled = settled_costs(suite, !options->has_budget);
    bool solved = reduce_charging(suite, settled, CHARGE_A_SHARE, *options, solution, error);
    if (solved && options->has_budget)
        fit_budget(suite, options->budget_ns, solution);
    else if (solved && options->objective == MINIMIZE_TIME)
        improve_cover(suite, settled, *options, solution);
    free(settled.marks);
    return solved;
}
