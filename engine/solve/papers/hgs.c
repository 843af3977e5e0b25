/* Harrold, Gupta and Soffa: cover the rarest requirements first. A column's cardinality is the number of rows
 * that cover it, and a level is all the columns of one cardinality. */

#include "solve/common/score.h"
#include "solve/papers/covers.h"
#include "support/memory.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    const Table *table;
    Round *round;
    Incidence columns;
    Incidence levels;
    bool *covered;
    uint32_t (*gains)[GAIN_LEVELS]; /* by row: on the current level and on those looked ahead to */
    uint32_t *queued_on;            /* by row: the last level on which it was a candidate */
    Queue queue;
} Hgs;

static Incidence group_by_cardinality(const Incidence *columns, uint32_t row_count) {
    Incidence cardinalities = {NEW_ARRAY(size_t, (size_t)columns->count + 1),
                               NEW_ARRAY(uint32_t, columns->count), columns->count};
    for (uint32_t column = 0; column < columns->count; column++) {
        cardinalities.ids[column] = incidence_list(columns, column).count;
        cardinalities.starts[column + 1] = column + 1;
    }
    Incidence levels = incidence_transpose(&cardinalities, row_count + GAIN_LEVELS);
    incidence_release(&cardinalities);
    return levels;
}

static Candidate candidate_of(const Hgs *hgs, uint32_t row) {
    Candidate candidate = {.cost = hgs->table->costs[row], .row = row};
    memcpy(candidate.gains, hgs->gains[row], sizeof candidate.gains);
    return candidate;
}

/* Adds to the gains of this level's candidates. The first call finds them, and lists them in `rows`. */
static void count_gains(Hgs *hgs, uint32_t level, uint32_t ahead, uint32_t *rows, uint32_t *row_count) {
    IdSet columns = incidence_list(&hgs->levels, level + ahead);
    for (uint32_t i = 0; i < columns.count; i++) {
        if (hgs->covered[columns.ids[i]])
            continue;
        IdSet holders = incidence_list(&hgs->columns, columns.ids[i]);
        for (uint32_t k = 0; k < holders.count; k++) {
            uint32_t row = holders.ids[k];
            if (ahead == 0 && hgs->queued_on[row] != level) {
                hgs->queued_on[row] = level;
                memset(hgs->gains[row], 0, sizeof hgs->gains[row]);
                rows[(*row_count)++] = row;
            }
            if (hgs->queued_on[row] == level)
                hgs->gains[row][ahead] += hgs->table->weights[columns.ids[i]];
        }
    }
}

static void take(Hgs *hgs, uint32_t row, uint32_t level) {
    IdSet columns = incidence_list(&hgs->table->rows, row);
    for (uint32_t i = 0; i < columns.count; i++) {
        if (hgs->covered[columns.ids[i]])
            continue;
        IdSet holders = incidence_list(&hgs->columns, columns.ids[i]);
        uint32_t ahead = holders.count - level;
        for (uint32_t k = 0; ahead < GAIN_LEVELS && k < holders.count; k++) {
            if (hgs->queued_on[holders.ids[k]] == level)
                hgs->gains[holders.ids[k]][ahead] -= hgs->table->weights[columns.ids[i]];
        }
    }
    round_take(hgs->round, hgs->table, row, hgs->covered);
}

static void cover_level(Hgs *hgs, uint32_t level, uint32_t *rows) {
    uint32_t row_count = 0;
    count_gains(hgs, level, 0, rows, &row_count);
    for (uint32_t ahead = 1; row_count > 0 && ahead < GAIN_LEVELS; ahead++)
        count_gains(hgs, level, ahead, rows, &row_count);
    for (uint32_t i = 0; i < row_count; i++)
        queue_push(&hgs->queue, candidate_of(hgs, rows[i]));

    while (hgs->queue.count > 0) {
        Candidate top = queue_pop(&hgs->queue);
        if (memcmp(top.gains, hgs->gains[top.row], sizeof top.gains) == 0)
            take(hgs, top.row, level);
        else if (hgs->gains[top.row][0] > 0)
            queue_push(&hgs->queue, candidate_of(hgs, top.row));
    }
}

bool hgs_cover(const Table *table, Round *round, Error *error) {
    (void)error;
    uint32_t row_count = table->rows.count;
    Hgs hgs = {.table = table,
               .round = round,
               .columns = incidence_transpose(&table->rows, table->column_count),
               .covered = NEW_ARRAY(bool, table->column_count),
               .gains = allocate_zeroed(row_count, sizeof *hgs.gains),
               .queued_on = NEW_ARRAY(uint32_t, row_count),
               .queue = queue_create(round->options->metric, row_count)};
    hgs.levels = group_by_cardinality(&hgs.columns, row_count);
    uint32_t *rows = NEW_ARRAY(uint32_t, row_count);
    for (uint32_t level = 1; level <= row_count; level++)
        cover_level(&hgs, level, rows);

    free(rows);
    incidence_release(&hgs.columns);
    incidence_release(&hgs.levels);
    free(hgs.covered);
    free(hgs.gains);
    free(hgs.queued_on);
    queue_release(&hgs.queue);
    return true;
}
