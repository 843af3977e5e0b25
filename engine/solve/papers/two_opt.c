/* Greedy over pairs of tests. Rows are tried best first, each with every partner, until a bound shows that
 * no pair of the untried rows can win. */

#include "solve/common/score.h"
#include "solve/papers/covers.h"
#include "support/memory.h"

#include <stdlib.h>

/* In steps of the inner loops. The forecast refuses at once; the limit stops what the forecast misjudges. */
#define FORECAST_LIMIT 2e9
#define WORK_LIMIT 10000000000u

typedef struct {
    const Table *table;
    Round *round;
    Metric metric;
    Incidence columns;
    bool *covered;
    uint32_t left_to_gain;
    uint32_t *gains;    /* by row */
    uint32_t *overlaps; /* by row: the gain that it shares with the row being tried */
    uint32_t *rows;     /* not yet taken, in any order */
    uint32_t row_count;
} TwoOpt;

typedef struct {
    Score score;
    uint32_t first, second; /* in input order */
} Pair;

static Score score_of(const TwoOpt *opt, uint32_t row) {
    return (Score){opt->gains[row], opt->table->costs[row]};
}

static bool row_precedes(const TwoOpt *opt, uint32_t a, uint32_t b) {
    int order = score_compare(opt->metric, score_of(opt, a), score_of(opt, b));
    return order > 0 || (order == 0 && a < b);
}

static bool pair_precedes(Metric metric, Pair a, Pair b) {
    int order = score_compare(metric, a.score, b.score);
    if (order != 0)
        return order > 0;
    return a.first != b.first ? a.first < b.first : a.second < b.second;
}

/* Moves the best of rows[from...] to rows[from], and returns it. */
static uint32_t bring_best_forward(TwoOpt *opt, uint32_t from) {
    uint32_t best = from;
    for (uint32_t i = from + 1; i < opt->row_count; i++) {
        if (row_precedes(opt, opt->rows[i], opt->rows[best]))
            best = i;
    }
    uint32_t row = opt->rows[best];
    opt->rows[best] = opt->rows[from];
    opt->rows[from] = row;
    opt->round->work += opt->row_count;
    return row;
}

/* Adds the weight of each of the row's uncovered columns, times `sign`, to the totals of their holders. */
static void spread_weights(TwoOpt *opt, uint32_t row, uint32_t *totals, int sign) {
    IdSet columns = incidence_list(&opt->table->rows, row);
    for (uint32_t i = 0; i < columns.count; i++) {
        if (opt->covered[columns.ids[i]])
            continue;
        uint32_t change = opt->table->weights[columns.ids[i]] * (uint32_t)sign;
        IdSet holders = incidence_list(&opt->columns, columns.ids[i]);
        for (uint32_t k = 0; k < holders.count; k++)
            totals[holders.ids[k]] += change;
        opt->round->work += holders.count;
    }
}

static void try_partners(TwoOpt *opt, uint32_t position, Pair *best) {
    uint32_t row = opt->rows[position];
    for (uint32_t i = position + 1; i < opt->row_count; i++)
        opt->overlaps[opt->rows[i]] = 0;
    spread_weights(opt, row, opt->overlaps, 1);
    for (uint32_t i = position + 1; i < opt->row_count; i++) {
        uint32_t other = opt->rows[i];
        Pair pair = {{(uint64_t)opt->gains[row] + opt->gains[other] - opt->overlaps[other],
                      opt->table->costs[row] + opt->table->costs[other]},
                     row < other ? row : other,
                     row < other ? other : row};
        if (best->first == best->second || pair_precedes(opt->metric, pair, *best))
            *best = pair;
    }
}

/* A pair's gain is at most twice its better row's. Its ratio is at most its better row's, unless one of them
 * gains for free: then twice that. */
static uint64_t bound_factor(const TwoOpt *opt) {
    if (opt->metric == BY_COVERAGE)
        return 2;
    for (uint32_t i = 0; i < opt->row_count; i++) {
        if (opt->table->costs[opt->rows[i]] == 0 && opt->gains[opt->rows[i]] > 0)
            return 2;
    }
    return 1;
}

/* The most that a pair of rows[from...] could be: all that is left to gain, at their two lowest costs, and
 * first in input order. This ends the search among tests that all cover the same. */
static Pair ideal_pair(const TwoOpt *opt, uint32_t from) {
    int64_t lowest = INT64_MAX, second_lowest = INT64_MAX;
    uint32_t first = UINT32_MAX;
    for (uint32_t i = from; i < opt->row_count; i++) {
        int64_t cost = opt->table->costs[opt->rows[i]];
        if (cost < second_lowest) {
            second_lowest = cost < lowest ? lowest : cost;
            lowest = cost < lowest ? cost : lowest;
        }
        first = opt->rows[i] < first ? opt->rows[i] : first;
    }
    return (Pair){{opt->left_to_gain, lowest + second_lowest}, first, first + 1};
}

static Pair find_best_pair(TwoOpt *opt) {
    Pair best = {0};
    uint64_t factor = bound_factor(opt);
    for (uint32_t position = 0; position + 1 < opt->row_count; position++) {
        uint32_t row = bring_best_forward(opt, position);
        Score bound = {factor * opt->gains[row], opt->table->costs[row]};
        int order = score_compare(opt->metric, bound, best.score);
        /* Only rows of equal score reach the bound, and they come in input order, so they lose the tie. */
        if (position > 0 && (order < 0 || (order == 0 && best.first < row)))
            break;
        if (position > 0 && pair_precedes(opt->metric, best, ideal_pair(opt, position)))
            break;
        try_partners(opt, position, &best);
    }
    return best;
}

static void take(TwoOpt *opt, uint32_t row) {
    opt->left_to_gain -= opt->gains[row];
    spread_weights(opt, row, opt->gains, -1);
    round_take(opt->round, opt->table, row, opt->covered);
    uint32_t position = 0;
    while (opt->rows[position] != row)
        position++;
    opt->rows[position] = opt->rows[--opt->row_count];
}

static void take_best_pair(TwoOpt *opt) {
    if (opt->row_count == 1) {
        take(opt, opt->rows[0]);
        return;
    }
    Pair pair = find_best_pair(opt);
    bool in_order = row_precedes(opt, pair.first, pair.second);
    take(opt, in_order ? pair.first : pair.second);
    take(opt, in_order ? pair.second : pair.first);
}

/* The work of scoring every pair once. */
static double forecast(const TwoOpt *opt) {
    double work = (double)opt->row_count * opt->row_count;
    for (uint32_t column = 0; column < opt->columns.count; column++) {
        double holders = incidence_list(&opt->columns, column).count;
        work += holders * holders;
    }
    return work;
}

static bool cover_by_pairs(TwoOpt *opt, Error *error) {
    Round *round = opt->round;
    bool limited = round->options->time_limit_seconds <= 0;
    bool too_large = limited && opt->left_to_gain > 0 && forecast(opt) > FORECAST_LIMIT;
    while (opt->left_to_gain > 0) {
        if (too_large || (limited && round->work > WORK_LIMIT))
            return error_set(error,
                             "2opt would take too long on the pairs of %u tests; use --algorithm grd, whose "
                             "results are close, or allow it the time with --time-limit",
                             opt->table->rows.count);
        /* In later rounds there is an order to return, and the caller ends it. */
        if (round->finished == 0 && round_must_stop(round))
            return error_set(error,
                             "2opt was stopped before it covered every requirement; use --algorithm grd");
        take_best_pair(opt);
    }
    return true;
}

/* The cheapest pair is the two cheapest rows, so this is GRD's choice, rounded up to whole pairs. */
static bool cover_by_cost(const Table *table, Round *round) {
    bool *covered = NEW_ARRAY(bool, table->column_count);
    Queue queue = queue_create(BY_COST, table->rows.count);
    for (uint32_t row = 0; row < table->rows.count; row++)
        queue_push(&queue, (Candidate){.cost = table->costs[row], .row = row});
    uint32_t uncovered = table->column_count;
    while (queue.count > 0 && (uncovered > 0 || round->pick_count % 2 == 1))
        uncovered -= round_take(round, table, queue_pop(&queue).row, covered);
    queue_release(&queue);
    free(covered);
    return true;
}

bool two_opt_cover(const Table *table, Round *round, Error *error) {
    if (round->options->metric == BY_COST)
        return cover_by_cost(table, round);
    TwoOpt opt = {.table = table,
                  .round = round,
                  .metric = round->options->metric,
                  .columns = incidence_transpose(&table->rows, table->column_count),
                  .covered = NEW_ARRAY(bool, table->column_count),
                  .gains = NEW_ARRAY(uint32_t, table->rows.count),
                  .overlaps = NEW_ARRAY(uint32_t, table->rows.count),
                  .rows = NEW_ARRAY(uint32_t, table->rows.count),
                  .row_count = table->rows.count};
    for (uint32_t row = 0; row < opt.row_count; row++) {
        opt.rows[row] = row;
        opt.gains[row] = table_gain(table, row, NULL);
    }
    for (uint32_t column = 0; column < table->column_count; column++)
        opt.left_to_gain += table->weights[column];
    bool solved = cover_by_pairs(&opt, error);
    incidence_release(&opt.columns);
    free(opt.covered);
    free(opt.gains);
    free(opt.overlaps);
    free(opt.rows);
    return solved;
}
