#include "solve/faults/faults.h"

#include "model/metrics.h"
#include "solve/best/best.h"
#include "solve/common/fill.h"
#include "solve/common/nested.h"
#include "solve/faults/order.h"
#include "support/memory.h"

#include <assert.h>
#include <stdlib.h>

/* Second tests get this part of the whole suite's time. */
enum { SECOND_TESTS_ONE_IN = 20 };

int64_t faults_default_budget(const Suite *suite, const Solution *cover) {
    int64_t total_ns = suite_total_cost(suite);
    int64_t budget_ns = selection_cost(suite, cover->tests, cover->count) + total_ns / SECOND_TESTS_ONE_IN;
    return budget_ns < total_ns ? budget_ns : total_ns;
}

bool faults_reduce(const Suite *suite, const SolveOptions *options, Solution *solution, Error *error) {
    assert(options->sites->test_count == suite->test_count);
    Filling filling = {.returns = DIMINISHING, .budget_ns = options->budget_ns};
    if (!options->has_budget) {
        if (!best_reduce(suite, options, &filling.favourites, error))
            return false;
        filling.budget_ns = faults_default_budget(suite, &filling.favourites);
    }
    *solution = fill_budget(options->sites, filling);
    free(filling.favourites.tests);
    return true;
}

bool faults_prioritize(const Suite *suite, const SolveOptions *options, Solution *solution, Error *error) {
    Solution chosen;
    if (!options->has_budget)
        chosen = (Solution){.tests = order_original(suite), .count = suite->test_count};
    else if (!faults_reduce(suite, options, &chosen, error))
        return false;
    Suite nested = nested_suite(options->sites, NULL, CHARGE_A_SHARE);
    Lineup lineup = lineup_of(&nested, chosen.tests, chosen.count, options->flat);
    uint32_t *order = order_original(suite);
    order_by_returns(&lineup, order);
    *solution = (Solution){.tests = NEW_ARRAY(uint32_t, chosen.count), .count = chosen.count};
    lineup_list_tests(&lineup, order, solution->tests);
    free(order);
    lineup_release(&lineup);
    nested_suite_release(&nested);
    free(chosen.tests);
    return true;
}
