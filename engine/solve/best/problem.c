#include "solve/best/problem.h"

#include "solve/best/setups.h"
#include "solve/common/table.h"
#include "support/memory.h"

#include <assert.h>
#include <stdlib.h>

/* Sums of costs must stay far from overflow, and ids within 32 bits. */
enum { MOST_DAYS = 1200 };
static const double MOST_ENTRIES = 2e9, NS_PER_DAY = 86400e9;

bool problem_fits(const Suite *suite, Error *error) {
    double entries = 0, time_ns = 0;
    for (uint32_t i = 0; i < suite->test_count; i++) {
        entries += suite->tests[i].covers.count;
        time_ns += (double)suite->tests[i].cost_ns;
    }
    for (uint32_t i = 0; i < suite->class_count; i++) {
        entries += suite->classes[i].covers.count;
        time_ns += (double)suite->classes[i].setup_ns;
    }
    if (time_ns > MOST_DAYS * NS_PER_DAY)
        return error_set(error,
                         "the tests take %.0f days in all, and best handles at most %d; costs are in ms",
                         time_ns / NS_PER_DAY, MOST_DAYS);
    if (entries > MOST_ENTRIES)
        return error_set(
            error,
            "the tests cover %.0f requirements between them, repeats counted, and best handles at "
            "most %.0f; try a coarser --criterion",
            entries, MOST_ENTRIES);
    return true;
}

static int64_t start_unit(const Problem *problem, uint32_t unit, uint32_t outside, bool *started) {
    int64_t setup_ns = 0;
    FOR_EACH_ID (test, &problem->units.tests, unit)
        setup_ns += start_classes(problem->suite, problem->suite->tests[*test].class_index, outside, started);
    return setup_ns;
}

static void account_for_setups(Problem *problem) {
    const Units *units = &problem->units;
    Matrix *matrix = &problem->matrix;
    bool *started = NEW_ARRAY(bool, problem->suite->class_count);
    for (uint32_t unit = 0; unit < units->count; unit++)
        if (units->kept[unit]) {
            problem->kept_ns += units->costs[unit] + start_unit(problem, unit, NO_CLASS, started);
            problem->kept_tests += list_size(&units->tests, unit);
        }
    matrix->setup_of = NEW_ARRAY(uint32_t, matrix->columns.count);
    for (uint32_t column = 0; column < matrix->columns.count; column++) {
        uint32_t unit = matrix->column_origins[column];
        matrix->setup_of[column] = shared_class(problem->suite, incidence_list(&units->tests, unit).ids[0]);
        matrix->costs[column] += start_unit(problem, unit, matrix->setup_of[column], started);
    }
    attach_setups(matrix, problem->suite, started);
    free(started);
}

Problem problem_of(const Suite *suite) {
    assert(suite->shared_count == 0);
    Problem problem = {.suite = suite, .units = units_of(suite)};
    Table table = table_of(suite, &problem.units, true);
    problem.matrix = (Matrix){.columns = table.rows,
                              .rows = incidence_transpose(&table.rows, table.column_count),
                              .costs = table.costs,
                              .column_origins = table.units};
    problem.weights = NEW_ARRAY(int64_t, table.column_count);
    for (uint32_t row = 0; row < table.column_count; row++)
        problem.weights[row] = table.weights[row];
    free(table.weights);
    account_for_setups(&problem);
    return problem;
}

Solution problem_solution(const Problem *problem, const Cover *cover) {
    const Units *units = &problem->units;
    Solution solution = {.tests = NEW_ARRAY(uint32_t, problem->suite->test_count)};
    for (uint32_t unit = 0; unit < units->count; unit++)
        if (units->kept[unit])
            FOR_EACH_ID (test, &units->tests, unit)
                solution.tests[solution.count++] = *test;
    for (uint32_t i = 0; i < cover->count; i++)
        FOR_EACH_ID (test, &units->tests, problem->matrix.column_origins[cover->columns[i]])
            solution.tests[solution.count++] = *test;
    ids_sort_unique(solution.tests, solution.count);
    return solution;
}

void problem_release(Problem *problem) {
    units_release(&problem->units);
    matrix_release(&problem->matrix);
    free(problem->weights);
}
