#include "solve/best/tradeoff.h"

#include "solve/best/greedy.h"
#include "solve/best/problem.h"
#include "support/memory.h"

#include <math.h>
#include <stdlib.h>

static Cover columns_of(const Problem *problem, const Solution *solution) {
    bool *listed = NEW_ARRAY(bool, problem->suite->test_count);
    for (uint32_t i = 0; i < solution->count; i++)
        listed[solution->tests[i]] = true;
    Cover cover = {0};
    for (uint32_t column = 0; column < problem->matrix.columns.count; column++)
        if (listed[incidence_list(&problem->units.tests, problem->matrix.column_origins[column]).ids[0]])
            cover_append(&cover, column);
    free(listed);
    return cover;
}

static int64_t time_from(Choice *choice, const Cover *start, Allowance allowance) {
    choice_set(choice, start);
    greedy_fill(choice, allowance, NULL);
    greedy_shed(choice, allowance);
    return choice->chosen.cost;
}

void tradeoff_times(const Suite *suite, const Solution *full_cover, const double *shares, size_t count,
                    int64_t *times_ns) {
    const SolveOptions options = {0};
    Effort effort = effort_start(&options);
    Problem problem = problem_of(suite);
    Cover full = columns_of(&problem, full_cover);
    /* Building up does better for small shares, and paring down for large ones. */
    Choice growing = choice_start(&problem.matrix, problem.weights, &effort);
    Choice shrinking = choice_start(&problem.matrix, problem.weights, &effort);
    for (size_t i = 0; i < count; i++) {
        int64_t needed = (int64_t)ceil(shares[i] * suite->requirement_count - 1e-6);
        Allowance allowance = {INT64_MAX, suite->requirement_count - needed};
        int64_t pared = time_from(&shrinking, &full, allowance);
        int64_t built = allowance.uncovered > 0 ? time_from(&growing, &(Cover){0}, allowance) : pared;
        times_ns[i] = problem.kept_ns + (built < pared ? built : pared);
    }
    for (size_t i = 0; i < count; i++)
        for (size_t k = 0; k < count; k++)
            if (shares[k] >= shares[i] && times_ns[k] < times_ns[i])
                times_ns[i] = times_ns[k];
    choice_release(&growing);
    choice_release(&shrinking);
    cover_release(&full);
    problem_release(&problem);
}
