#include "solve/best/pruning.h"

#include "support/memory.h"

#include <stdlib.h>

static Side side_start(const Incidence *lists) {
    Side side = {.lists = lists,
                 .struck = NEW_ARRAY(bool, lists->count),
                 .shrunk = NEW_ARRAY(bool, lists->count),
                 .sizes = NEW_ARRAY(uint32_t, lists->count)};
    for (uint32_t i = 0; i < lists->count; i++) {
        side.shrunk[i] = true;
        side.sizes[i] = list_size(lists, i);
    }
    return side;
}

Pruning pruning_start(const Matrix *matrix, Effort *effort) {
    return (Pruning){.matrix = matrix,
                     .columns = side_start(&matrix->columns),
                     .rows = side_start(&matrix->rows),
                     .paid = NEW_ARRAY(bool, matrix->setup_count),
                     .entries_left = matrix_entries(matrix),
                     .effort = effort};
}

static void strike(Pruning *pruning, Side *side, Side *across, uint32_t index) {
    if (side->struck[index])
        return;
    side->struck[index] = true;
    pruning->entries_left -= side->sizes[index];
    pruning->changes++;
    pruning->effort->work += list_size(side->lists, index);
    FOR_EACH_ID (id, side->lists, index) {
        across->sizes[*id]--;
        across->shrunk[*id] = true;
    }
}

void pruning_strike_row(Pruning *pruning, uint32_t row) {
    strike(pruning, &pruning->rows, &pruning->columns, row);
}

void pruning_strike_column(Pruning *pruning, uint32_t column) {
    strike(pruning, &pruning->columns, &pruning->rows, column);
}

int64_t pruning_price(const Pruning *pruning, uint32_t column) {
    int64_t price = pruning->matrix->costs[column];
    FOR_EACH_SETUP (setup, pruning->matrix, column)
        price += pruning->paid[setup] ? 0 : pruning->matrix->setups[setup].cost;
    return price;
}

Matrix pruning_remainder(const Pruning *pruning) {
    const Matrix *matrix = pruning->matrix;
    uint32_t *columns = NEW_ARRAY(uint32_t, matrix->columns.count);
    uint32_t *rows = NEW_ARRAY(uint32_t, matrix->rows.count);
    uint32_t *row_places = NEW_ARRAY(uint32_t, matrix->rows.count);
    MatrixCut cut = {.columns = columns, .rows = rows, .row_places = row_places, .paid = pruning->paid};
    for (uint32_t column = 0; column < matrix->columns.count; column++)
        if (!pruning->columns.struck[column] && pruning->columns.sizes[column] > 0)
            columns[cut.column_count++] = column;
    for (uint32_t row = 0; row < matrix->rows.count; row++) {
        row_places[row] = pruning->rows.struck[row] ? NONE : cut.row_count;
        if (!pruning->rows.struck[row])
            rows[cut.row_count++] = row;
    }
    Matrix remainder = matrix_cut(matrix, &cut);
    pruning->effort->work += matrix_entries(matrix) + 3 * pruning->entries_left;
    free(columns);
    free(rows);
    free(row_places);
    return remainder;
}

static void side_release(Side *side) {
    free(side->struck);
    free(side->shrunk);
    free(side->sizes);
    free(side->signatures);
}

void pruning_release(Pruning *pruning) {
    side_release(&pruning->columns);
    side_release(&pruning->rows);
    free(pruning->paid);
}
