#include "engine/solve/best/cases.h"
#include "model/metrics.h"
#include "model/verify.h"
#include "solve/best/best.h"
#include "solve/best/tradeoff.h"
#include "support/suites.h"

#include <criterion/criterion.h>
#include <stdlib.h>
#include <string.h>

static const volatile sig_atomic_t INTERRUPTED = 1;

static Solution reduce(const Suite *suite, SolveOptions options) {
    Solution solution;
    Error error;
    cr_assert(best_reduce(suite, &options, &solution, &error), "%s", error.message);
    cr_assert(
        (options.has_budget ? verify_selection : verify_cover)(suite, solution.tests, solution.count, &error),
        "%s", error.message);
    return solution;
}

/* Left alone it must find and prove the optimum; interrupted, its claims must still be true. */
static void check_against_brute_force(Suite suite, unsigned seed) {
    Optima optima = brute_force(&suite, 0);
    for (int run = 0; run < 4; run++) {
        bool by_size = run % 2, interrupted = run / 2;
        Solution solution =
            reduce(&suite, (SolveOptions){.objective = by_size ? MINIMIZE_SIZE : MINIMIZE_TIME,
                                          .interrupted = interrupted ? &INTERRUPTED : NULL});
        int64_t least = by_size ? optima.least_size : optima.least_time;
        int64_t found = by_size ? solution.count : selection_cost(&suite, solution.tests, solution.count);
        cr_assert(solution.has_lower_bound && solution.lower_bound <= least, "seed %u, run %d", seed, run);
        cr_assert(solution.optimal || interrupted, "seed %u, run %d", seed, run);
        cr_assert_eq(solution.optimal, found == solution.lower_bound, "seed %u, run %d", seed, run);
        cr_assert_eq(solution.least_size, by_size && solution.optimal);
        free(solution.tests);
    }
    suite_release(&suite);
}

Test(best_reduce, matches_brute_force_on_varied_suites) {
    for (unsigned seed = 0; seed < 2500; seed++)
        check_against_brute_force(varied_suite(seed, 10), seed);
}

Test(best_reduce, matches_brute_force_where_presolve_is_not_enough) {
    for (unsigned seed = 0; seed < 300; seed++)
        check_against_brute_force(knotty_suite(seed, 12, 40), seed);
}

Test(best_reduce, pays_a_set_up_only_where_it_is_worth_it) {
    Suite suite = SUITE_OF({"A#a", 1, "1"}, {"A#b", 1, "2"}, {"A#c", 1, "3"}, {"B#a", 5, "1"},
                           {"B#b", 5, "2"}, {"B#c", 5, "3"});
    for (int64_t setup_ms = 11; setup_ms <= 13; setup_ms += 2) {
        suite.classes[0].setup_ns = setup_ms * 1000000;
        Solution solution = reduce(&suite, (SolveOptions){0});
        cr_assert_eq(solution.lower_bound, setup_ms == 11 ? 14000000 : 15000000);
        cr_assert_eq(solution.tests[0], setup_ms == 11 ? 0 : 3);
        free(solution.tests);
    }
    suite_release(&suite);
}

Test(best_reduce, drops_free_tests_that_add_nothing) {
    Suite suite = SUITE_OF({"a", 0, "1"}, {"b", 0, "2"}, {"c", 0, "1 2 3"}, {"d", 0, "3"}, {"e", 0, ""});
    Solution solution = reduce(&suite, (SolveOptions){0});
    cr_assert_eq(solution.count, 1);
    free(solution.tests);
    suite_release(&suite);
}

Test(best_reduce, prefers_the_quicker_of_two_smallest_suites) {
    Suite suite = SUITE_OF({"slow", 9, "1 2"}, {"quick", 2, "1 2"}, {"a", 0, "1"}, {"b", 0, "2"});
    Solution solution = reduce(&suite, (SolveOptions){.objective = MINIMIZE_SIZE});
    cr_assert(solution.count == 1 && solution.tests[0] == 1);
    free(solution.tests);
    suite_release(&suite);
}

Test(best_reduce, repeats_its_result) {
    Suite suite = knotty_suite(1, 40, 120);
    Solution first = reduce(&suite, (SolveOptions){0}), second = reduce(&suite, (SolveOptions){0});
    cr_assert_eq(first.count, second.count);
    cr_assert_arr_eq(first.tests, second.tests, first.count * sizeof *first.tests);
    free(first.tests);
    free(second.tests);
    suite_release(&suite);
}

Test(best_reduce, a_time_limit_ends_a_hopeless_search_without_a_claim) {
    Suite suite = knotty_suite(8, 1000, 8000);
    Solution solution = reduce(&suite, (SolveOptions){.time_limit_seconds = 0.1});
    cr_assert(!solution.optimal &&
              solution.lower_bound < selection_cost(&suite, solution.tests, solution.count));
    free(solution.tests);
    suite_release(&suite);
}

Test(best_reduce, refuses_years_of_tests) {
    Suite suite = SUITE_OF({"a", 1e11, "1"}, {"b", 1e11, "2"});
    Solution solution;
    Error error;
    cr_assert_not(best_reduce(&suite, &(SolveOptions){0}, &solution, &error));
    cr_assert(strstr(error.message, "2315 days"), "%s", error.message);
    cr_assert_not(best_prioritize(&suite, &(SolveOptions){0}, &solution, &error));
    suite_release(&suite);
}

Test(best_budget, covers_the_most_that_fits) {
    for (unsigned seed = 0; seed < 1500; seed++) {
        Suite suite = seed % 11 ? varied_suite(seed, 10) : knotty_suite(seed, 11, 40);
        int64_t budget = suite_forced_cost(&suite);
        budget += (brute_force(&suite, 0).least_time - budget) * (seed % 13) / 12;
        Solution solution = reduce(&suite, (SolveOptions){.has_budget = true, .budget_ns = budget});
        cr_assert_leq(selection_cost(&suite, solution.tests, solution.count), budget, "seed %u", seed);
        cr_assert_eq(selection_coverage(&suite, solution.tests, solution.count),
                     brute_force(&suite, budget).most_within_budget, "seed %u", seed);
        cr_assert(solution.optimal, "seed %u", seed);
        free(solution.tests);
        suite_release(&suite);
    }
}

Test(best_tradeoff, each_time_is_enough_for_its_share) {
    const double shares[] = {0.5, 0.9, 1};
    for (unsigned seed = 0; seed < 400; seed++) {
        Suite suite = varied_suite(seed, 9);
        Solution cover = reduce(&suite, (SolveOptions){0});
        Price prices[3];
        tradeoff_prices(&suite, &cover, shares, 3, prices);
        cr_assert(prices[0].time_ns <= prices[1].time_ns && prices[1].time_ns <= prices[2].time_ns &&
                      prices[2].time_ns == cover.lower_bound,
                  "seed %u", seed);
        for (int i = 0; i < 3; i++)
            cr_assert_geq(brute_force(&suite, prices[i].time_ns).most_within_budget,
                          shares[i] * suite.requirement_count);
        free(cover.tests);
        suite_release(&suite);
    }
}

Test(best_tradeoff, leaves_out_the_dear_last_requirement) {
    Suite suite = SUITE_OF({"a", 1, "1 2 3 4 5"}, {"b", 2, "6 7 8 9"}, {"c", 100, "10"});
    Solution cover = reduce(&suite, (SolveOptions){0});
    Price prices[3];
    tradeoff_prices(&suite, &cover, (const double[]){0.5, 0.9, 0.95}, 3, prices);
    cr_assert(prices[0].time_ns == 1000000 && prices[1].time_ns == 3000000 && prices[2].time_ns == 103000000);
    free(cover.tests);
    suite_release(&suite);
}
