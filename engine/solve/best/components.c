#include "solve/best/components.h"

#include "support/memory.h"

#include <stdlib.h>

static uint32_t find_leader(uint32_t *leaders, uint32_t column) {
    while (leaders[column] != column)
        column = leaders[column] = leaders[leaders[column]];
    return column;
}

static void unite(uint32_t *leaders, uint32_t a, uint32_t b) {
    a = find_leader(leaders, a);
    b = find_leader(leaders, b);
    leaders[a > b ? a : b] = a > b ? b : a;
}

/* Each column's component, numbered in the order of their first columns. */
static uint32_t *label_columns(const Matrix *matrix, uint32_t *count) {
    uint32_t *labels = NEW_ARRAY(uint32_t, matrix->columns.count);
    uint32_t *last_users = NEW_ARRAY(uint32_t, matrix->setup_count); /* a column plus one */
    for (uint32_t column = 0; column < matrix->columns.count; column++) {
        labels[column] = column;
        FOR_EACH_SETUP (setup, matrix, column) {
            if (last_users[setup])
                unite(labels, column, last_users[setup] - 1);
            last_users[setup] = column + 1;
        }
    }
    free(last_users);
    for (uint32_t row = 0; row < matrix->rows.count; row++)
        FOR_EACH_ID (column, &matrix->rows, row)
            unite(labels, *column, matrix->rows.ids[matrix->rows.starts[row]]);
    /* A leader is never above its follower, so it has its number by the time that is needed. */
    *count = 0;
    for (uint32_t column = 0; column < matrix->columns.count; column++)
        labels[column] = labels[column] == column ? (*count)++ : labels[labels[column]];
    return labels;
}

Components components_find(const Matrix *matrix) {
    Components components = {0};
    uint32_t *column_labels = label_columns(matrix, &components.count);
    uint32_t *row_labels = NEW_ARRAY(uint32_t, matrix->rows.count);
    for (uint32_t row = 0; row < matrix->rows.count; row++)
        row_labels[row] = column_labels[matrix->rows.ids[matrix->rows.starts[row]]];
    components.columns = lists_by_label(column_labels, matrix->columns.count, components.count);
    components.rows = lists_by_label(row_labels, matrix->rows.count, components.count);
    free(column_labels);
    components.row_places = row_labels;
    for (uint32_t index = 0; index < components.count; index++) {
        uint32_t place = 0;
        FOR_EACH_ID (row, &components.rows, index)
            components.row_places[*row] = place++;
    }
    return components;
}

Matrix components_cut(const Components *components, const Matrix *matrix, uint32_t index) {
    return matrix_cut_columns(matrix,
                              &(MatrixCut){
                                  .columns = components->columns.ids + components->columns.starts[index],
                                  .column_count = list_size(&components->columns, index),
                                  .rows = components->rows.ids + components->rows.starts[index],
                                  .row_count = list_size(&components->rows, index),
                                  .row_places = components->row_places,
                              });
}

void components_release(Components *components) {
    incidence_release(&components->columns);
    incidence_release(&components->rows);
    free(components->row_places);
}
