#include "engine/solve/best/cases.h"
#include "model/metrics.h"
#include "model/verify.h"
#include "solve/best/arrange.h"
#include "solve/best/best.h"
#include "solve/best/exact_order.h"
#include "support/suites.h"

#include <criterion/criterion.h>
#include <math.h>
#include <stdlib.h>

static Solution prioritize(const Suite *suite, SolveOptions options) {
    Solution solution;
    Error error;
    cr_assert(best_prioritize(suite, &options, &solution, &error), "%s", error.message);
    cr_assert((options.has_budget ? verify_selection : verify_permutation)(suite, solution.tests,
                                                                           solution.count, &error),
              "%s", error.message);
    return solution;
}

static double score(const Suite *suite, const uint32_t *order, bool flat) {
    return (flat ? order_ce : order_ce_as_run)(suite, order, suite->test_count);
}

static bool holds_a_failure(const Suite *suite, uint32_t test) {
    uint32_t ordered = suite_ordered_class(suite, test);
    for (uint32_t other = 0; other < suite->test_count; other++)
        if (suite->tests[other].failed_last_time &&
            (other == test || (ordered != NO_CLASS && suite_ordered_class(suite, other) == ordered)))
            return true;
    return false;
}

/* Failures lead, and an ordered class runs without a break and in its own order. */
static bool may_follow(const Suite *suite, const uint32_t *order, uint32_t place) {
    uint32_t test = order[place], ordered = suite_ordered_class(suite, test);
    if (place > 0 && holds_a_failure(suite, test) && !holds_a_failure(suite, order[place - 1]))
        return false;
    for (uint32_t earlier = test; ordered != NO_CLASS && earlier-- > 0;)
        if (suite_ordered_class(suite, earlier) == ordered)
            return place > 0 && order[place - 1] == earlier;
    return true;
}

static double best_of_all_orders(const Suite *suite, uint32_t *order, uint32_t place, bool flat) {
    double best = place == suite->test_count ? score(suite, order, flat) : 0;
    for (uint32_t i = place; i < suite->test_count; i++) {
        uint32_t displaced = order[place];
        order[place] = order[i];
        order[i] = displaced;
        if (may_follow(suite, order, place))
            best = fmax(best, best_of_all_orders(suite, order, place + 1, flat));
        order[i] = order[place];
        order[place] = displaced;
    }
    return best;
}

/* The dynamic program is also run from the original order, since the search would hide a set wrongly cut. */
Test(best_prioritize, matches_the_best_of_all_orders) {
    for (unsigned seed = 0; seed < 2000; seed++) {
        Suite suite = varied_suite(seed / 2, seed % 50 < 2 ? 7 : 5);
        bool flat = seed % 2;
        uint32_t *tests = order_original(&suite), *order = order_original(&suite);
        double best = best_of_all_orders(&suite, order, 0, flat);
        Solution solution = prioritize(&suite, (SolveOptions){.flat = flat});
        cr_assert(solution.optimal, "seed %u", seed);
        cr_assert_float_eq(score(&suite, solution.tests, flat), best, 1e-12, "seed %u", seed);
        for (uint32_t place = 0; place < suite.test_count; place++)
            cr_assert(may_follow(&suite, solution.tests, place), "seed %u", seed);

        Lineup lineup = lineup_of(&suite, tests, suite.test_count, flat);
        Effort effort = effort_start(&(SolveOptions){0});
        arrange(&lineup, order, ARRANGE_GROUPS_ONLY, 0, &effort);
        cr_assert(order_exactly(&lineup, order, &effort));
        cr_assert_float_eq(score(&suite, order, flat), best, 1e-12, "seed %u", seed);
        lineup_release(&lineup);
        free(tests);
        free(order);
        free(solution.tests);
        suite_release(&suite);
    }
}

Test(best_prioritize, a_search_pass_never_adds_waiting_and_often_beats_greedy) {
    unsigned improved = 0;
    for (unsigned seed = 0; seed < 200; seed++) {
        Suite suite = seed % 3 ? varied_suite(seed, 30) : knotty_suite(seed / 2, 30, 60);
        uint32_t *tests = order_original(&suite), *order = order_original(&suite);
        Lineup lineup = lineup_of(&suite, tests, suite.test_count, seed % 2);
        Effort effort = effort_start(&(SolveOptions){0});
        arrange(&lineup, order, ARRANGE_GREEDILY, 0, &effort);
        double before = (double)lineup_waiting(&lineup, order);
        arrange(&lineup, order, ARRANGE_BY_SEARCH, 2, &effort);
        double after = (double)lineup_waiting(&lineup, order);
        cr_assert_leq(after, before * (1 + 1e-6), "seed %u", seed);
        improved += after < before;
        lineup_release(&lineup);
        free(tests);
        free(order);
        suite_release(&suite);
    }
    cr_assert_gt(improved, 50);
}

Test(best_prioritize, lists_an_order_that_junit_keeps_even_when_interrupted) {
    static const volatile sig_atomic_t interrupted = 1;
    Suite suite = knotty_suite(5, 300, 900);
    Solution solution = prioritize(&suite, (SolveOptions){.interrupted = &interrupted});
    cr_assert_not(solution.optimal);
    cr_assert_eq(score(&suite, solution.tests, true), score(&suite, solution.tests, false));
    free(solution.tests);
    suite_release(&suite);
}

Test(best_prioritize, covers_the_most_within_a_budget_and_fills_it) {
    for (unsigned seed = 0; seed < 200; seed++) {
        Suite suite =
            suite_random(seed, (SuiteShape){8, 20, .classes = true, .setup = true, .ordered = true});
        int64_t budget = suite_total_cost(&suite) * (seed % 5) / 4;
        Solution solution = prioritize(&suite, (SolveOptions){.has_budget = true, .budget_ns = budget});
        cr_assert_leq(selection_cost(&suite, solution.tests, solution.count), budget);
        cr_assert_eq(selection_coverage(&suite, solution.tests, solution.count),
                     brute_force(&suite, budget).most_within_budget);
        cr_assert(seed % 5 < 4 || solution.count == suite.test_count);
        free(solution.tests);
        suite_release(&suite);
    }
}

Test(best_prioritize, a_flat_order_sees_that_a_set_up_serves_many_tests) {
    Suite suite = knotty_suite(5, 150, 300);
    for (uint32_t i = 0; i < suite.class_count; i++)
        suite.classes[i].setup_ns = 1000;
    static const volatile sig_atomic_t interrupted = 1;
    Solution flat = prioritize(&suite, (SolveOptions){.flat = true, .interrupted = &interrupted});
    Solution grouped = prioritize(&suite, (SolveOptions){.interrupted = &interrupted});
    cr_assert_geq(score(&suite, flat.tests, true), score(&suite, grouped.tests, true));
    free(flat.tests);
    free(grouped.tests);
    suite_release(&suite);
}
