#include "model/metrics.h"
#include "solve/best/best.h"
#include "solve/best/order_search.h"
#include "solve/best/problem.h"
#include "solve/common/nested.h"
#include "solve/common/purse.h"
#include "support/memory.h"

#include <stdlib.h>

/* The best reduction within the budget, and then whatever else still fits. */
static bool choose_within_budget(const Suite *suite, const SolveOptions *options, Solution *chosen,
                                 Error *error) {
    SolveOptions first_half = *options;

    first_half.time_limit_seconds /= 2;
    Solution reduction;
    if (!best_reduce(suite, &first_half, &reduction, error))
        return false;
    Units units = units_of(suite);
    bool *in_reduction = units_listed(suite, &units, &reduction);
    uint32_t *offered = NEW_ARRAY(uint32_t, units.count), count = 0;
    for (int wanted = 1; wanted >= 0; wanted--)
        for (uint32_t unit = 0; unit < units.count; unit++)
            if (in_reduction[unit] == wanted)
                offered[count++] = unit;
    *chosen = units_to_solution(suite, &units, offered, count, options);
    ids_sort_unique(chosen->tests, chosen->count);
    free(offered);
    units_release(&units);
    free(in_reduction);
    free(reduction.tests);
    return true;
}

bool best_prioritize(const Suite *suite, const SolveOptions *options, Solution *solution, Error *error) {
    Effort effort = effort_start(options);
    Solution chosen = {0};
    if (!problem_fits(suite, error) ||
        (options->has_budget && !choose_within_budget(suite, options, &chosen, error)))
        return false;
    if (!options->has_budget)
        chosen = (Solution){.tests = order_original(suite), .count = suite->test_count};
    Suite nested = nested_suite(suite, NULL, CHARGE_A_SHARE);
    Lineup lineup = lineup_of(&nested, chosen.tests, chosen.count, options->flat);
    uint32_t *order = order_original(suite);
    *solution = (Solution){.tests = NEW_ARRAY(uint32_t, chosen.count), .count = chosen.count};
    solution->optimal = order_search(&lineup, order, &effort) && chosen.count == suite->test_count &&
                        suite->shared_count == 0;
    lineup_list_tests(&lineup, order, solution->tests);
    lineup_release(&lineup);
    nested_suite_release(&nested);
    free(order);
    free(chosen.tests);
    return true;
}
