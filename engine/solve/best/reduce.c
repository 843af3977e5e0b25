#include "solve/best/reduce.h"

#include "solve/best/budget.h"
#include "solve/best/greedy.h"
#include "solve/best/problem.h"
#include "solve/best/set_cover.h"
#include "support/memory.h"

#include <stdlib.h>

static uint32_t tests_in(const Problem *problem, uint32_t column) {
    return list_size(&problem->units.tests, problem->matrix.column_origins[column]);
}

/* Replaces a chosen column by the quickest that is no larger and covers all that it alone covered. */
static void swap_for_quicker(const Problem *problem, Choice *choice, uint32_t column) {
    choice_remove(choice, column);
    if (choice->uncovered_count == 0)
        return;
    uint32_t quickest = column;
    FOR_EACH_ID (other, &problem->matrix.rows, choice->uncovered[0])
        if (choice->scores[*other] == choice->uncovered_weight &&
            tests_in(problem, *other) <= tests_in(problem, column) &&
            choice_price(choice, *other) < choice_price(choice, quickest))
            quickest = *other;
    choice_add(choice, quickest);
}

/* What the objective is blind to still matters to people: free tests that add nothing, and, among suites of
 * one size, the time. */
static void tidy(const Problem *problem, Objective objective, Cover *cover, Effort *effort) {
    Choice choice = choice_start(&problem->matrix, NULL, effort);
    choice_set(&choice, cover);
    for (uint32_t i = 0; objective == MINIMIZE_SIZE && i < cover->count; i++)
        swap_for_quicker(problem, &choice, cover->columns[i]);
    greedy_shed(&choice, COVER_ALL);
    cover_assign(cover, &choice.chosen, NULL);
    choice_release(&choice);
}

/* The cover's cost is its time, whatever the objective; the bound is in the objective's unit. */
static CoverResult least_cover(const Problem *problem, Objective objective, Effort *effort) {
    Matrix matrix = problem->matrix;
    if (objective == MINIMIZE_SIZE) {
        matrix.costs = NEW_ARRAY(int64_t, matrix.columns.count);
        matrix.setup_of = NEW_ARRAY(uint32_t, matrix.columns.count);
        matrix.setup_count = 0;
        for (uint32_t column = 0; column < matrix.columns.count; column++) {
            matrix.costs[column] = tests_in(problem, column);
            matrix.setup_of[column] = NONE;
        }
    }
    CoverResult result = set_cover_solve(&matrix, effort);
    if (objective == MINIMIZE_SIZE) {
        free(matrix.costs);
        free(matrix.setup_of);
    }
    tidy(problem, objective, &result.cover, effort);
    return result;
}

static Solution reduce_fully(const Problem *problem, Objective objective, Effort *effort) {
    CoverResult result = least_cover(problem, objective, effort);
    Solution solution = problem_solution(problem, &result.cover);
    bool by_size = objective == MINIMIZE_SIZE;
    solution.has_lower_bound = true;
    solution.lower_bound = result.lower_bound + (by_size ? problem->kept_tests : problem->kept_ns);
    solution.optimal =
        solution.lower_bound == (by_size ? solution.count : result.cover.cost + problem->kept_ns);
    solution.least_size = by_size && solution.optimal;
    cover_release(&result.cover);
    return solution;
}

/* Here `optimal` says that no selection within the budget covers more. */
static Solution reduce_to_budget(const Problem *problem, int64_t budget_ns, Effort *effort) {
    int64_t budget = budget_ns - problem->kept_ns;
    if (budget < 0)
        return problem_solution(problem, &(Cover){0});
    uint64_t work = set_cover_default_work(&problem->matrix);
    effort_set_default(effort, work);
    uint64_t outer_limit = effort_narrow(effort, work / 4);
    Cover cover = least_cover(problem, MINIMIZE_TIME, effort).cover;
    effort_restore(effort, outer_limit);
    bool optimal = cover.cost <= budget || budget_solve(problem, budget, &cover, effort);
    Solution solution = problem_solution(problem, &cover);
    solution.optimal = optimal;
    cover_release(&cover);
    return solution;
}

bool reduce_nested(const Suite *suite, const SolveOptions *options, Solution *solution, Error *error) {
    if (!problem_fits(suite, error))
        return false;
    Effort effort = effort_start(options);
    Problem problem = problem_of(suite);

    *solution = options->has_budget ? reduce_to_budget(&problem, options->budget_ns, &effort)
                                    : reduce_fully(&problem, options->objective, &effort);
    problem_release(&problem);
    return true;
}
