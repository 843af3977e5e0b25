#include "solve/checked.h"

#include "base/clock.h"
#include "model/metrics.h"
#include "model/verify.h"
#include "support/human.h"

#include <stdlib.h>

SolveFunction *technique_function(const Technique *technique, Job job) {
    return job == JOB_REDUCE ? technique->reduce : technique->prioritize;
}

static bool verify(Job job, const Suite *suite, const SolveOptions *options, const Solution *solution,
                   Error *error) {
    if (!options->has_budget)
        return (job == JOB_REDUCE ? verify_cover : verify_permutation)(suite, solution->tests,
                                                                       solution->count, error);
    return verify_selection(suite, solution->tests, solution->count, error) &&
           (selection_cost(suite, solution->tests, solution->count) <= options->budget_ns ||
            error_set(error, "the tests take longer than the budget"));
}

/* Then the fewest tests take the least time too. */
static bool costs_are_equal(const Suite *suite) {
    for (uint32_t i = 0; i < suite->test_count; i++)
        if (suite->tests[i].cost_ns != suite->tests[0].cost_ns)
            return false;
    return suite->test_count > 0 && suite_total_cost(suite) == suite->tests[0].cost_ns * suite->test_count;
}

bool solve_checked(const Technique *technique, Job job, const Suite *suite, const SolveOptions *options,
                   Solution *solution, double *seconds, Error *error) {
    int64_t forced = options->has_budget ? suite_forced_cost(suite) : 0;
    if (options->has_budget && forced > options->budget_ns)
        return error_set(error,
                         "the tests that are always kept take %s (%s), more than the budget of %s; 'coppice "
                         "show' lists them",
                         human_duration(forced).text,
                         human_share((double)forced, (double)suite_total_cost(suite)).text,
                         human_duration(options->budget_ns).text);
    *solution = (Solution){0};
    int64_t start = clock_monotonic_ns();
    if (!technique_function(technique, job)(suite, options, solution, error))
        return false;
    *seconds = (double)(clock_monotonic_ns() - start) / 1e9;
    solution->optimal |=
        job == JOB_REDUCE && !options->has_budget && solution->least_size && costs_are_equal(suite);
    if (verify(job, suite, options, solution, error))
        return true;
    free(solution->tests);
    solution->tests = NULL;
    return error_set(error, "a bug: the answer of %s fails its check (%s); try another --algorithm",
                     technique->name, error->message);
}
