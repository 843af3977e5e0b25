/* Tallam and Gupta's delayed greedy. The result is that of full passes, but a pass looks again only at the
 * lines that have lost a witness (see supersets.h) since it last saw them. */

#include "solve/common/score.h"
#include "solve/common/supersets.h"
#include "solve/papers/covers.h"
#include "support/memory.h"

#include <stdlib.h>

typedef struct {
    uint32_t *ids;
    uint32_t count;
} Pending;

typedef struct {
    Side side;
    uint64_t *witnesses; /* by line; 0 while it is pending, or if its rule is off */
    Pending pending;
} WatchedSide;

typedef struct {
    const Table *table;
    Round *round;
    WatchedSide rows, columns;
    uint32_t live_columns;
    Pending owned;   /* columns down to one row */
    uint32_t *gains; /* by row, on the live columns */
    SupersetSearch search;
} Dgr;

static WatchedSide watch(const Incidence *lines, bool rule_is_on) {
    WatchedSide watched = {
        side_of(lines), NEW_ARRAY(uint64_t, lines->count), {NEW_ARRAY(uint32_t, lines->count), 0}};
    for (uint32_t line = 0; rule_is_on && line < lines->count; line++)
        watched.pending.ids[watched.pending.count++] = line;
    return watched;
}

static void unwatch(WatchedSide *watched) {
    free(watched->side.sizes);
    free(watched->witnesses);
    free(watched->pending.ids);
}

static void lose_member(WatchedSide *watched, uint32_t line, uint32_t member) {
    watched->side.sizes[line]--;
    if (watched->witnesses[line] & witness_bit(member)) {
        watched->witnesses[line] = 0;
        watched->pending.ids[watched->pending.count++] = line;
    }
}

/* The attribute rule leaves one of any equal requirements, so under it a merged column counts once. */
static uint32_t weight_of(const Dgr *dgr, uint32_t column) {
    return dgr->round->variant & DGR_ATTRIBUTE ? 1 : dgr->table->weights[column];
}

static void drop_row(Dgr *dgr, uint32_t row) {
    dgr->rows.side.sizes[row] = 0;
    IdSet columns = incidence_list(dgr->rows.side.lines, row);
    for (uint32_t i = 0; i < columns.count; i++) {
        uint32_t column = columns.ids[i];
        if (dgr->columns.side.sizes[column] == 0)
            continue;
        lose_member(&dgr->columns, column, row);
        if (dgr->columns.side.sizes[column] == 1)
            dgr->owned.ids[dgr->owned.count++] = column;
    }
}

static void drop_column(Dgr *dgr, uint32_t column) {
    dgr->columns.side.sizes[column] = 0;
    dgr->live_columns--;
    uint32_t weight = weight_of(dgr, column);
    IdSet rows = incidence_list(dgr->columns.side.lines, column);
    for (uint32_t i = 0; i < rows.count; i++) {
        if (dgr->rows.side.sizes[rows.ids[i]] > 0) {
            dgr->gains[rows.ids[i]] -= weight;
            lose_member(&dgr->rows, rows.ids[i], column);
        }
    }
}

/* The row dies with its last column. */
static void take(Dgr *dgr, uint32_t row) {
    dgr->round->picks[dgr->round->pick_count++] = row;
    IdSet columns = incidence_list(dgr->rows.side.lines, row);
    for (uint32_t i = 0; dgr->rows.side.sizes[row] > 0; i++) {
        if (dgr->columns.side.sizes[columns.ids[i]] > 0)
            drop_column(dgr, columns.ids[i]);
    }
}

static void apply_object_rule(Dgr *dgr) {
    const uint32_t *sizes = dgr->rows.side.sizes;
    for (uint32_t i = 0; i < dgr->rows.pending.count; i++) {
        uint32_t row = dgr->rows.pending.ids[i];
        if (sizes[row] == 0)
            continue;
        supersets_begin(&dgr->search, &dgr->rows.side, &dgr->columns.side, row);
        for (uint32_t other; sizes[row] > 0 && supersets_next(&dgr->search, &other);)
            drop_row(dgr, other > row && sizes[other] == sizes[row] ? other : row);
        dgr->rows.witnesses[row] = dgr->search.witnesses;
    }
    dgr->rows.pending.count = 0;
}

static void drop_implied_columns(Dgr *dgr, uint32_t column) {
    supersets_begin(&dgr->search, &dgr->columns.side, &dgr->rows.side, column);
    for (uint32_t implied; supersets_next(&dgr->search, &implied);)
        drop_column(dgr, implied);
    dgr->columns.witnesses[column] = dgr->search.witnesses;
}

/* The order cannot change the result, but the rarest columns imply the most, which then need no search. */
static void apply_attribute_rule(Dgr *dgr) {
    Pending *pending = &dgr->columns.pending;
    for (uint64_t limit = 1; pending->count > 0; limit *= 2) {
        uint32_t postponed = 0;
        for (uint32_t i = 0; i < pending->count; i++) {
            uint32_t column = pending->ids[i], size = dgr->columns.side.sizes[column];
            if (size > limit)
                pending->ids[postponed++] = column;
            else if (size > 0)
                drop_implied_columns(dgr, column);
        }
        pending->count = postponed;
    }
}

static void apply_owner_rule(Dgr *dgr) {
    for (uint32_t i = 0; i < dgr->owned.count; i++) {
        uint32_t column = dgr->owned.ids[i];
        IdSet rows = incidence_list(dgr->columns.side.lines, column);
        for (uint32_t k = 0; dgr->columns.side.sizes[column] > 0; k++) {
            if (dgr->rows.side.sizes[rows.ids[k]] > 0)
                take(dgr, rows.ids[k]);
        }
    }
    dgr->owned.count = 0;
}

static void apply_rules(Dgr *dgr) {
    do {
        apply_object_rule(dgr);
        apply_attribute_rule(dgr);
        if (dgr->round->variant & DGR_OWNER)
            apply_owner_rule(dgr);
    } while (dgr->rows.pending.count > 0);
}

static void choose_greedily(Dgr *dgr, Queue *queue) {
    for (;;) {
        Candidate top = queue_pop(queue);
        if (dgr->rows.side.sizes[top.row] == 0)
            continue;
        if (top.gains[0] == dgr->gains[top.row]) {
            take(dgr, top.row);
            return;
        }
        top.gains[0] = dgr->gains[top.row];
        queue_push(queue, top);
    }
}

static void cover(Dgr *dgr, Queue *queue) {
    apply_rules(dgr);
    dgr->round->least_size = dgr->live_columns == 0;
    for (uint32_t row = 0; row < dgr->table->rows.count; row++) {
        if (dgr->rows.side.sizes[row] > 0)
            queue_push(queue, (Candidate){{dgr->gains[row]}, dgr->table->costs[row], row});
    }
    while (dgr->live_columns > 0) {
        choose_greedily(dgr, queue);
        apply_rules(dgr);
    }
}

/* The rules find rows in no useful order, so the picks go best first by all that each covers. */
static void sort_picks(const Table *table, Round *round, Queue *queue) {
    queue->count = 0;
    for (uint32_t i = 0; i < round->pick_count; i++) {
        uint32_t row = round->picks[i];
        queue_push(queue, (Candidate){{table_gain(table, row, NULL)}, table->costs[row], row});
    }
    for (uint32_t i = 0; i < round->pick_count; i++)
        round->picks[i] = queue_pop(queue).row;
}

bool dgr_cover(const Table *table, Round *round, Error *error) {
    (void)error;
    Incidence columns = incidence_transpose(&table->rows, table->column_count);
    Dgr dgr = {.table = table,
               .round = round,
               .rows = watch(&table->rows, round->variant & DGR_OBJECT),
               .columns = watch(&columns, round->variant & DGR_ATTRIBUTE),
               .live_columns = columns.count,
               .owned = {NEW_ARRAY(uint32_t, columns.count), 0},
               .gains = NEW_ARRAY(uint32_t, table->rows.count)};
    for (uint32_t row = 0; row < table->rows.count; row++)
        dgr.gains[row] =
            round->variant & DGR_ATTRIBUTE ? dgr.rows.side.sizes[row] : table_gain(table, row, NULL);
    for (uint32_t column = 0; column < columns.count; column++) {
        if (dgr.columns.side.sizes[column] == 1)
            dgr.owned.ids[dgr.owned.count++] = column;
    }
    Queue queue = queue_create(round->options->metric, table->rows.count);
    cover(&dgr, &queue);
    sort_picks(table, round, &queue);

    queue_release(&queue);
    supersets_release(&dgr.search);
    unwatch(&dgr.rows);
    unwatch(&dgr.columns);
    free(dgr.owned.ids);
    free(dgr.gains);
    incidence_release(&columns);
    return true;
}
