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

static Allowance allowance_for(const Suite *suite, double share) {
    int64_t needed = (int64_t)ceil(share * suite->requirement_count - 1e-6);
    return (Allowance){INT64_MAX, suite->requirement_count - needed};
}

void tradeoff_times(const Suite *suite, const Solution *full_cover, const double *shares, size_t count,
                    int64_t *times_ns) {
    const SolveOptions options = {0};
    Effort effort = effort_start(&options);
    Problem problem = problem_of(suite);
    Cover full = columns_of(&problem, full_cover);
    Choice choice = choice_start(&problem.matrix, problem.weights, &effort);
    /* Building up does better for small shares, and paring down for large ones. */
    for (size_t i = 0; i < count; i++) {
        Allowance allowance = allowance_for(suite, shares[i]);
        times_ns[i] = INT64_MAX;
        if (allowance.uncovered > 0) {
            greedy_fill(&choice, allowance, NULL);
            greedy_shed(&choice, allowance);
            times_ns[i] = problem.kept_ns + choice.chosen.cost;
        }
    }
    choice_set(&choice, &full);
    int64_t least = INT64_MAX;
    for (size_t i = count; i-- > 0;) {
        greedy_shed(&choice, allowance_for(suite, shares[i]));
        int64_t pared = problem.kept_ns + choice.chosen.cost;
        least = pared < least ? pared : least;
        times_ns[i] = least = times_ns[i] < least ? times_ns[i] : least;
    }
    choice_release(&choice);
    cover_release(&full);
    problem_release(&problem);
}
