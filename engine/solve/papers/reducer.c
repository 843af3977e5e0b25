#include "solve/papers/reducer.h"

#include "base/clock.h"
#include "solve/common/purse.h"
#include "support/memory.h"

#include <stdlib.h>

typedef struct {
    Units units;
    Table table;
    Round round;
    uint32_t *order; /* units */
    uint32_t count;
} Reduction;

static Reduction begin(Reducer reducer, const Suite *suite, const SolveOptions *options, bool settle_kept) {
    Reduction reduction = {
        .round = {.options = options, .variant = reducer.variant, .started_ns = clock_monotonic_ns()},
        .units = units_of(suite)};
    reduction.table = table_of(suite, &reduction.units, settle_kept);
    reduction.round.picks = NEW_ARRAY(uint32_t, reduction.units.count);
    reduction.order = NEW_ARRAY(uint32_t, reduction.units.count);
    return reduction;
}

static void release(Reduction *reduction) {
    units_release(&reduction->units);
    table_release(&reduction->table);
    free(reduction->round.picks);
    free(reduction->order);
}

static bool append_cover(Reduction *reduction, Reducer reducer, Error *error) {
    Round *round = &reduction->round;
    round->pick_count = 0;
    if (!reducer.cover(&reduction->table, round, error))
        return false;
    round->finished++;
    for (uint32_t i = 0; i < round->pick_count; i++)
        reduction->order[reduction->count++] = reduction->table.units[round->picks[i]];
    return true;
}

/* The fewest rows are the fewest tests only if each row is one test. */
static bool rows_are_single_tests(const Reduction *reduction) {
    for (uint32_t row = 0; row < reduction->table.rows.count; row++) {
        if (incidence_list(&reduction->units.tests, reduction->table.units[row]).count > 1)
            return false;
    }
    return true;
}

bool reduce_once(Reducer reducer, const Suite *suite, const SolveOptions *options, Solution *solution,
                 Error *error) {
    Reduction reduction = begin(reducer, suite, options, true);
    for (uint32_t unit = 0; unit < reduction.units.count; unit++) {
        if (reduction.units.kept[unit])
            reduction.order[reduction.count++] = unit;
    }
    bool solved = append_cover(&reduction, reducer, error);
    if (solved) {
        *solution = units_to_solution(suite, &reduction.units, reduction.order, reduction.count, options);
        solution->least_size =
            reduction.round.least_size && !options->has_budget && rows_are_single_tests(&reduction);
        solution->optimal = solution->least_size && options->objective == MINIMIZE_SIZE;
    }
    release(&reduction);
    return solved;
}

bool reduce_repeatedly(Reducer reducer, const Suite *suite, const SolveOptions *options, Solution *solution,
                       Error *error) {
    Reduction reduction = begin(reducer, suite, options, false);
    Table *table = &reduction.table;
    while (table->column_count > 0) {
        if (!append_cover(&reduction, reducer, error)) {
            release(&reduction);
            return false;
        }
        table_remove_rows(table, reduction.round.picks, reduction.round.pick_count);
        if (round_must_stop(&reduction.round))
            break;
    }
    for (uint32_t row = 0; row < table->rows.count; row++)
        reduction.order[reduction.count++] = table->units[row];
    *solution = units_to_solution(suite, &reduction.units, reduction.order, reduction.count, options);
    release(&reduction);
    return true;
}

bool round_must_stop(const Round *round) {
    const SolveOptions *options = round->options;
    if (options->interrupted && *options->interrupted)
        return true;
    return options->time_limit_seconds > 0 &&
           (double)(clock_monotonic_ns() - round->started_ns) > options->time_limit_seconds * 1e9;
}

uint32_t round_take(Round *round, const Table *table, uint32_t row, bool *covered) {
    round->picks[round->pick_count++] = row;
    IdSet columns = incidence_list(&table->rows, row);
    uint32_t added = 0;
    for (uint32_t i = 0; i < columns.count; i++) {
        added += !covered[columns.ids[i]];
        covered[columns.ids[i]] = true;
    }
    return added;
}
