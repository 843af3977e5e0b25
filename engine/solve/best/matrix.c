#include "solve/best/matrix.h"

#include "support/memory.h"

#include <stdlib.h>

Incidence lists_by_label(uint32_t *labels, uint32_t count, uint32_t label_count) {
    Incidence singletons = {.starts = NEW_ARRAY(size_t, (size_t)count + 1), .ids = labels, .count = count};
    for (size_t i = 0; i <= count; i++)
        singletons.starts[i] = i;
    Incidence lists = incidence_transpose(&singletons, label_count);
    free(singletons.starts);
    return lists;
}

static Incidence cut_columns(const Matrix *matrix, const MatrixCut *cut) {
    size_t room = 1;
    for (uint32_t i = 0; i < cut->column_count; i++)
        room += list_size(&matrix->columns, cut->columns[i]);
    size_t *starts = NEW_ARRAY(size_t, (size_t)cut->column_count + 1);
    uint32_t *ids = reallocate(NULL, room, sizeof *ids);
    size_t size = 0;
    for (uint32_t i = 0; i < cut->column_count; i++) {
        FOR_EACH_ID (row, &matrix->columns, cut->columns[i]) {
            uint32_t place = cut->rows ? cut->row_places[*row] : *row;
            ids[size] = place;
            size += place != NONE;
        }
        starts[i + 1] = size;
    }
    return (Incidence){starts, reallocate(ids, size, sizeof *ids), cut->column_count};
}

static int compare_ids(const void *left, const void *right) {
    uint32_t a = *(const uint32_t *)left, b = *(const uint32_t *)right;
    return (a > b) - (a < b);
}

static bool is_owed(const Matrix *matrix, const MatrixCut *cut, uint32_t setup) {
    return matrix->setups[setup].cost > 0 && !(cut->paid && cut->paid[setup]);
}

/* The owed set-ups that two or more of the cut's columns use, ascending. Sorting, unlike a table over all
 * set-ups, keeps the many small cuts of a large matrix cheap. */
static uint32_t *shared_setups(const Matrix *matrix, const MatrixCut *cut, uint32_t *count) {
    uint32_t *uses = NULL;
    size_t use_count = 0, capacity = 0;
    RESERVE(uses, capacity, 1);
    for (uint32_t i = 0; i < cut->column_count; i++)
        FOR_EACH_SETUP (setup, matrix, cut->columns[i])
            if (is_owed(matrix, cut, setup)) {
                RESERVE(uses, capacity, use_count + 1);
                uses[use_count++] = setup;
            }
    qsort(uses, use_count, sizeof *uses, compare_ids);
    *count = 0;
    for (size_t i = 1; i < use_count; i++)
        if (uses[i] == uses[i - 1] && (*count == 0 || uses[*count - 1] != uses[i]))
            uses[(*count)++] = uses[i];
    return uses;
}

static void cut_setups(const Matrix *matrix, const MatrixCut *cut, Matrix *part) {
    uint32_t *shared = shared_setups(matrix, cut, &part->setup_count);
    part->setups = NEW_ARRAY(Setup, part->setup_count);
    for (uint32_t i = 0; i < cut->column_count; i++) {
        uint32_t *link = &part->setup_of[i];
        FOR_EACH_SETUP (setup, matrix, cut->columns[i]) {
            const uint32_t *found = bsearch(&setup, shared, part->setup_count, sizeof setup, compare_ids);
            if (found) {
                *link = (uint32_t)(found - shared);
                part->setups[*link].cost = matrix->setups[setup].cost;
                link = &part->setups[*link].parent;
            } else if (is_owed(matrix, cut, setup)) {
                part->costs[i] += matrix->setups[setup].cost;
            }
        }
        *link = NONE;
    }
    free(shared);
}

Matrix matrix_cut_columns(const Matrix *matrix, const MatrixCut *cut) {
    uint32_t row_count = cut->rows ? cut->row_count : matrix->rows.count;
    Matrix part = {.columns = cut_columns(matrix, cut),
                   .costs = NEW_ARRAY(int64_t, cut->column_count),
                   .setup_of = NEW_ARRAY(uint32_t, cut->column_count),
                   .column_origins = NEW_ARRAY(uint32_t, cut->column_count),
                   .row_origins = NEW_ARRAY(uint32_t, row_count)};
    for (uint32_t i = 0; i < cut->column_count; i++) {
        part.column_origins[i] = cut->columns[i];
        part.costs[i] = matrix->costs[cut->columns[i]];
    }
    for (uint32_t i = 0; i < row_count; i++)
        part.row_origins[i] = cut->rows ? cut->rows[i] : i;
    cut_setups(matrix, cut, &part);
    part.rows.count = row_count;
    return part;
}

void matrix_index_rows(Matrix *matrix) {
    matrix->rows = incidence_transpose(&matrix->columns, matrix->rows.count);
}

Matrix matrix_cut(const Matrix *matrix, const MatrixCut *cut) {
    Matrix part = matrix_cut_columns(matrix, cut);
    matrix_index_rows(&part);
    return part;
}

int64_t matrix_full_cost(const Matrix *matrix, uint32_t column) {
    int64_t cost = matrix->costs[column];
    FOR_EACH_SETUP (setup, matrix, column)
        cost += matrix->setups[setup].cost;
    return cost;
}

static int64_t common_divisor(int64_t a, int64_t b) {
    while (b) {
        int64_t rest = a % b;
        a = b;
        b = rest;
    }
    return a;
}

int64_t matrix_cost_step(const Matrix *matrix) {
    int64_t step = 0;
    for (uint32_t column = 0; column < matrix->columns.count && step != 1; column++)
        step = common_divisor(matrix->costs[column], step);
    for (uint32_t setup = 0; setup < matrix->setup_count && step != 1; setup++)
        step = common_divisor(matrix->setups[setup].cost, step);
    return step ? step : 1;
}

void matrix_release(Matrix *matrix) {
    incidence_release(&matrix->columns);
    incidence_release(&matrix->rows);
    free(matrix->costs);
    free(matrix->setup_of);
    free(matrix->setups);
    free(matrix->column_origins);
    free(matrix->row_origins);
    *matrix = (Matrix){0};
}

void cover_append(Cover *cover, uint32_t column) {
    RESERVE(cover->columns, cover->capacity, (size_t)cover->count + 1);
    cover->columns[cover->count++] = column;
}

void cover_extend(Cover *cover, const Cover *part, const uint32_t *origins) {
    RESERVE(cover->columns, cover->capacity, (size_t)cover->count + part->count);
    for (uint32_t i = 0; i < part->count; i++)
        cover->columns[cover->count++] = origins ? origins[part->columns[i]] : part->columns[i];
}

void cover_assign(Cover *cover, const Cover *source, const uint32_t *origins) {
    cover->count = 0;
    cover->cost = source->cost;
    cover_extend(cover, source, origins);
}

void cover_release(Cover *cover) {
    free(cover->columns);
    *cover = (Cover){0};
}
