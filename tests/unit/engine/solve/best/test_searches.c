/* Each search on its own, since in a full run any one of them hides the faults of the others. */

#include "engine/solve/best/cases.h"
#include "model/metrics.h"
#include "solve/best/branch.h"
#include "solve/best/problem.h"
#include "solve/best/regions.h"
#include "solve/best/shallow.h"
#include "solve/best/weighting.h"

#include <criterion/criterion.h>
#include <stdlib.h>

static const SolveOptions DEFAULTS = {0};

typedef struct {
    unsigned seed;
    Suite suite;
    Problem problem;
    Dual dual;
    Effort effort;
    int64_t least;
    Cover cover; /* starts as all the tests */
} Trial;

static void trial_start(Trial *trial, unsigned seed, uint32_t requirement_count) {
    *trial = (Trial){.seed = seed, .suite = knotty_suite(seed, 13, requirement_count)};
    trial->problem = problem_of(&trial->suite);
    trial->dual = dual_start(&trial->problem.matrix, NULL);
    trial->effort = effort_start(&DEFAULTS);
    trial->least = brute_force(&trial->suite, 0).least_time;
    trial->cover.cost = suite_total_cost(&trial->suite);
    for (uint32_t column = 0; column < trial->suite.test_count; column++)
        cover_append(&trial->cover, column);
}

/* Checks that the cover is one, at the cost that it states. True if that is the least. */
static bool trial_end(Trial *trial) {
    const Suite *suite = &trial->suite;
    Solution solution = problem_solution(&trial->problem, &trial->cover);
    cr_assert_eq(selection_coverage(suite, solution.tests, solution.count), suite->requirement_count,
                 "seed %u", trial->seed);
    cr_assert_eq(selection_cost(suite, solution.tests, solution.count), trial->cover.cost, "seed %u",
                 trial->seed);
    bool least = trial->cover.cost == trial->least;
    free(solution.tests);
    cover_release(&trial->cover);
    dual_release(&trial->dual);
    problem_release(&trial->problem);
    suite_release(&trial->suite);
    return least;
}

Test(best_searches, branching_finds_the_optimum_even_just_below_its_limit) {
    for (unsigned seed = 0; seed < 600; seed++) {
        Trial trial;
        trial_start(&trial, seed, 60);
        if (seed / 8 % 2)
            trial.cover.cost = trial.least + 1;
        cr_assert(branch_and_bound(&trial.problem.matrix, &trial.dual, &trial.cover, &trial.effort));
        cr_assert(trial_end(&trial), "seed %u", seed);
    }
}

Test(best_searches, shallow_search_is_exact_where_it_applies) {
    unsigned applied = 0;
    for (unsigned seed = 0; seed < 600; seed += 2) {
        Trial trial;
        trial_start(&trial, seed, 4 + seed % 7);
        int64_t whole = trial.cover.cost;
        trial.cover.cost = trial.least + 1 + seed % 3;
        bool searched = shallow_search(&trial.problem.matrix, &trial.cover, &trial.effort);
        trial.cover.cost = searched ? trial.cover.cost : whole;
        applied += searched;
        cr_assert(trial_end(&trial) || !searched, "seed %u", seed);
    }
    cr_assert_gt(applied, 50);
}

Test(best_searches, the_bound_is_true_and_rules_out_no_column_of_an_optimum) {
    double total_share = 0;
    for (unsigned seed = 0; seed < 300; seed++) {
        Trial trial;
        trial_start(&trial, seed, 20);
        const Matrix *matrix = &trial.problem.matrix;
        branch_and_bound(matrix, &trial.dual, &trial.cover, &trial.effort);
        dual_ascend(&trial.dual, matrix, 2 * trial.least + 1, 200, &trial.effort);
        cr_assert_leq(dual_bound(&trial.dual), trial.least, "seed %u", seed);
        for (uint32_t i = 0; i < trial.cover.count; i++)
            cr_assert_not(dual_rules_out(&trial.dual, trial.cover.columns[i], trial.least + 1), "seed %u",
                          seed);
        total_share += (double)(dual_bound(&trial.dual) + 1) / (double)(trial.least + 1);
        cr_assert(trial_end(&trial));
    }
    cr_assert_gt(total_share / 300, 0.9);
}

Test(best_searches, each_local_search_nearly_always_reaches_the_optimum) {
    unsigned reached[2] = {0};
    for (unsigned run = 0; run < 400; run++) {
        Trial trial;
        trial_start(&trial, run / 2, 40);
        const Matrix *matrix = &trial.problem.matrix;
        effort_set_default(&trial.effort, 1000000);
        if (run % 2)
            regions_search(matrix, &trial.dual, trial.least, &(double){4}, &trial.cover, &trial.effort);
        else
            weighting_search(matrix, trial.least, &trial.cover, &trial.effort);
        reached[run % 2] += trial_end(&trial);
    }
    cr_assert(reached[0] > 180 && reached[1] > 180, "%u and %u of 200", reached[0], reached[1]);
}
