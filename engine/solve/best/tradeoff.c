#include "solve/best/tradeoff.h"

#include "solve/best/greedy.h"
#include "solve/best/problem.h"
#include "solve/common/nested.h"
#include "support/memory.h"

#include <math.h>
#include <stdlib.h>

static Cover columns_of(const Problem *problem, const Solution *solution) {
    bool *listed = units_listed(problem->suite, &problem->units, solution);
    Cover cover = {0};
    for (uint32_t column = 0; column < problem->matrix.columns.count; column++)
        if (listed[problem->matrix.column_origins[column]])
            cover_append(&cover, column);
    free(listed);
    return cover;
}

static Allowance allowance_for(const Suite *suite, double share) {
    int64_t needed = (int64_t)ceil(share * suite->requirement_count - 1e-6);
    return (Allowance){INT64_MAX, suite->requirement_count - needed};
}

static Price price_of(const Suite *suite, const Problem *problem, const Choice *choice) {
    Solution solution = problem_solution(problem, &choice->chosen);
    Price price = selection_price(suite, solution.tests, solution.count);
    free(solution.tests);
    return price;
}

static Price lower(Price a, Price b) {
    return a.time_ns < b.time_ns ? a : b;
}

void tradeoff_prices(const Suite *suite, const Solution *full_cover, const double *shares, size_t count,
                     Price *prices) {
    const SolveOptions options = {0};
    Effort effort = effort_start(&options);
    Suite nested = nested_suite(suite, NULL, CHARGE_A_SHARE);
    Problem problem = problem_of(&nested);
    Cover full = columns_of(&problem, full_cover);
    Choice choice = choice_start(&problem.matrix, problem.weights, &effort);
    /* Building up does better for small shares, and paring down for large ones. */
    for (size_t i = 0; i < count; i++) {
        Allowance allowance = allowance_for(suite, shares[i]);
        prices[i] = (Price){.time_ns = INT64_MAX};
        if (allowance.uncovered > 0) {
            greedy_fill(&choice, allowance, NULL);
            greedy_shed(&choice, allowance);
            prices[i] = price_of(suite, &problem, &choice);
        }
    }
    choice_set(&choice, &full);
    Price least = {.time_ns = INT64_MAX};
    for (size_t i = count; i-- > 0;) {
        greedy_shed(&choice, allowance_for(suite, shares[i]));
        prices[i] = least = lower(prices[i], lower(price_of(suite, &problem, &choice), least));
    }
    choice_release(&choice);
    cover_release(&full);
    problem_release(&problem);
    nested_suite_release(&nested);
}
