#include "model/metrics.h"
#include "solve/best/best.h"
#include "solve/best/order_search.h"
#include "solve/best/problem.h"
#include "support/memory.h"

#include <stdlib.h>

/* As run this changes nothing, since each class already starts with its failed tests; but a reader of the
 * list, or a runner that keeps to it, meets all the failures first. */
static void list_failures_first(const Lineup *lineup, const uint32_t *order, uint32_t *tests) {
    uint32_t count = 0;
    for (int wanted = 1; wanted >= 0; wanted--)
        for (uint32_t i = 0; i < lineup->count; i++) {
            uint32_t group = lineup->parents[order[i]];
            if (lineup->urgent[lineup_is_fixed(lineup, group) ? group : order[i]] == wanted)
                tests[count++] = lineup->tests[order[i]];
        }
}

/* The best reduction within the budget, and then whatever else still fits. */
static bool choose_within_budget(const Suite *suite, const SolveOptions *options, Solution *chosen,
                                 Error *error) {
    SolveOptions first_half = *options;

    first_half.time_limit_seconds /= 2;
    Solution reduction;
    if (!best_reduce(suite, &first_half, &reduction, error))
        return false;
    bool *in_reduction = NEW_ARRAY(bool, suite->test_count);
    for (uint32_t i = 0; i < reduction.count; i++)
        in_reduction[reduction.tests[i]] = true;
    Units units = units_of(suite);
    uint32_t *offered = NEW_ARRAY(uint32_t, units.count), count = 0;
    for (int wanted = 1; wanted >= 0; wanted--)
        for (uint32_t unit = 0; unit < units.count; unit++)
            if (in_reduction[incidence_list(&units.tests, unit).ids[0]] == wanted)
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
    Lineup lineup = lineup_of(suite, chosen.tests, chosen.count, options->flat);
    uint32_t *order = order_original(suite);
    *solution = (Solution){.tests = NEW_ARRAY(uint32_t, chosen.count), .count = chosen.count};
    solution->optimal = order_search(&lineup, order, &effort) && chosen.count == suite->test_count;
    list_failures_first(&lineup, order, solution->tests);
    lineup_release(&lineup);
    free(order);
    free(chosen.tests);
    return true;
}
