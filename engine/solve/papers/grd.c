#include "solve/common/score.h"
#include "solve/papers/covers.h"
#include "support/memory.h"

#include <stdlib.h>

bool grd_cover(const Table *table, Round *round, Error *error) {
    (void)error;
    Metric metric = round->options->metric;
    bool *covered = NEW_ARRAY(bool, table->column_count);
    Queue queue = queue_create(metric, table->rows.count);
    for (uint32_t row = 0; row < table->rows.count; row++)
        queue_push(&queue, (Candidate){{table_gain(table, row, NULL)}, table->costs[row], row});

    for (uint32_t uncovered = table->column_count; uncovered > 0;) {
        Candidate top = queue_pop(&queue);
        /* By cost the gain plays no part: as in the paper's results, tests that add nothing are taken too. */
        uint32_t gain = metric == BY_COST ? top.gains[0] : table_gain(table, top.row, covered);
        if (gain == top.gains[0]) {
            uncovered -= round_take(round, table, top.row, covered);
        } else if (gain > 0) {
            top.gains[0] = gain;
            queue_push(&queue, top);
        }
    }
    queue_release(&queue);
    free(covered);
    return true;
}
