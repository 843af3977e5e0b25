#include "engine/solve/best/cases.h"
#include "model/metrics.h"
#include "solve/checked.h"
#include "support/suites.h"

#include <criterion/criterion.h>
#include <stdlib.h>

static Solution solve(const Technique *technique, Job job, const Suite *suite, SolveOptions options) {
    Solution solution;
    Error error;
    double seconds;
    options.sites = suite;
    cr_assert(solve_checked(technique, job, suite, &options, &solution, &seconds, &error), "%s",
              error.message);
    return solution;
}

static SolveOptions half_of_the_rest(const Suite *suite) {
    return (SolveOptions){.has_budget = true,
                          .budget_ns = (suite_forced_cost(suite) + suite_total_cost(suite)) / 2};
}

Test(shared_costs, best_is_exact_where_they_nest_and_honest_where_they_do_not) {
    for (unsigned seed = 0; seed < 600; seed++) {
        bool nested = seed / 12 % 2;
        Suite suite = varied_suite(seed, 9);
        add_shared_costs(&suite, seed, nested);
        SolveOptions budget = half_of_the_rest(&suite);
        Optima optima = brute_force(&suite, budget.budget_ns);
        Solution cover = solve(technique_named("best"), JOB_REDUCE, &suite, (SolveOptions){0});
        cr_assert_leq(cover.lower_bound, optima.least_time, "seed %u", seed);
        cr_assert(cover.optimal ? selection_cost(&suite, cover.tests, cover.count) == optima.least_time
                                : !nested,
                  "seed %u", seed);
        Solution part = solve(technique_named("best"), JOB_REDUCE, &suite, budget);
        cr_assert(part.optimal
                      ? selection_coverage(&suite, part.tests, part.count) == optima.most_within_budget
                      : !nested,
                  "seed %u", seed);
        free(cover.tests);
        free(part.tests);
        suite_release(&suite);
    }
}

static void assert_contexts_run_together(const Suite *suite, Solution order, unsigned seed) {
    order_regroup(suite, order.tests, order.count);
    for (uint32_t context = 0; context < suite->shared_count; context++) {
        uint32_t stretches = 0;
        for (uint32_t i = 0; i < order.count; i++)
            stretches += id_set_has(suite->tests[order.tests[i]].needs, context) &&
                         (i == 0 || !id_set_has(suite->tests[order.tests[i - 1]].needs, context));
        cr_assert_leq(stretches, 1, "seed %u", seed);
    }
    free(order.tests);
}

Test(shared_costs, orders_keep_the_users_of_a_context_together) {
    for (unsigned seed = 0; seed < 100; seed++) {
        Suite suite =
            suite_random(seed, (SuiteShape){14, 20, .classes = true, .setup = true, .ordered = true});
        add_shared_costs(&suite, seed, true);
        assert_contexts_run_together(
            &suite, solve(technique_named("best"), JOB_PRIORITIZE, &suite, (SolveOptions){0}), seed);
        assert_contexts_run_together(
            &suite, solve(&technique_for_faults, JOB_PRIORITIZE, &suite, (SolveOptions){0}), seed);
        Solution original = {.tests = order_original(&suite), .count = suite.test_count};
        order_group_contexts(&suite, original.tests, original.count);
        assert_contexts_run_together(&suite, original, seed);
        suite_release(&suite);
    }
}

Test(shared_costs, every_technique_stays_within_a_budget) {
    size_t count;
    const Technique *table = technique_table(&count);
    for (unsigned seed = 0; seed < 40; seed++) {
        Suite suite = varied_suite(seed, 9);
        add_shared_costs(&suite, seed, false);
        for (const Technique *technique = table; technique < table + count; technique++)
            for (Job job = JOB_REDUCE; job <= JOB_PRIORITIZE; job++)
                if (technique_function(technique, job))
                    free(solve(technique, job, &suite, half_of_the_rest(&suite)).tests);
        suite_release(&suite);
    }
}

Test(for_faults, spends_its_budget_and_its_other_answers_pass_their_checks) {
    for (unsigned seed = 0; seed < 400; seed++) {
        Suite suite = varied_suite(seed, 14);
        if (seed % 2)
            add_shared_costs(&suite, seed, false);
        SolveOptions budget = half_of_the_rest(&suite);
        Solution part = solve(&technique_for_faults, JOB_REDUCE, &suite, budget);
        for (uint32_t test = 0; test < suite.test_count; test++) {
            if (id_set_has((IdSet){part.tests, part.count}, test) ||
                suite_ordered_class(&suite, test) != NO_CLASS)
                continue;
            part.tests[part.count] = test;
            cr_assert_gt(selection_cost(&suite, part.tests, part.count + 1), budget.budget_ns, "seed %u",
                         seed);
        }
        free(part.tests);
        free(solve(&technique_for_faults, JOB_REDUCE, &suite, (SolveOptions){0}).tests);
        free(solve(&technique_for_faults, JOB_PRIORITIZE, &suite, (SolveOptions){.flat = seed % 3 == 0})
                 .tests);
        free(solve(&technique_for_faults, JOB_PRIORITIZE, &suite, budget).tests);
        suite_release(&suite);
    }
}
