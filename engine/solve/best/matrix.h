#pragma once

/* Set cover with shared set-up costs: choose columns so that each row is in one. A column is a test or tests
 * that go together; a row stands for requirements that the same columns cover. */

#include "solve/common/incidence.h"

#define NONE UINT32_MAX
#define NO_COVER INT64_MAX

static inline uint32_t list_size(const Incidence *lists, uint32_t index) {
    return (uint32_t)(lists->starts[index + 1] - lists->starts[index]);
}

#define FOR_EACH_ID(id, lists, index)                                                                        \
    for (const uint32_t *(id) = (lists)->ids + (lists)->starts[index],                                       \
                        *id##_end = (lists)->ids + (lists)->starts[(index) + 1];                             \
         (id) < id##_end; (id)++)

/* Paid once if any column below it is chosen. */
typedef struct {
    int64_t cost;
    uint32_t parent; /* a lower index, or NONE */
} Setup;

typedef struct {
    Incidence columns; /* the rows of each */
    Incidence rows;    /* the columns of each */
    int64_t *costs;
    uint32_t *setup_of; /* each column's innermost set-up, or NONE */
    Setup *setups;
    uint32_t setup_count;
    uint32_t *column_origins; /* indexes in the matrix that this one was cut from */
    uint32_t *row_origins;
} Matrix;

#define FOR_EACH_SETUP(setup, matrix, column)                                                                \
    for (uint32_t setup = (matrix)->setup_of[column]; (setup) != NONE;                                       \
         (setup) = (matrix)->setups[setup].parent)

static inline size_t matrix_entries(const Matrix *matrix) {
    return matrix->columns.starts[matrix->columns.count];
}

/* For each label, the indexes that have it. */
Incidence lists_by_label(uint32_t *labels, uint32_t count, uint32_t label_count);

/* What to cut from a matrix. Both lists ascend. */
typedef struct {
    const uint32_t *columns;
    uint32_t column_count;
    const uint32_t *rows; /* NULL for all */
    uint32_t row_count;
    const uint32_t *row_places; /* for each row that those columns hold: its place in `rows`, or NONE */
    const bool *paid;           /* set-ups to leave out; may be NULL */
} MatrixCut;

/* Free set-ups vanish, and one that a single column uses becomes part of that column's cost. */
Matrix matrix_cut(const Matrix *matrix, const MatrixCut *cut);

/* The same in two steps, between which the source can be released. The first reads no list of a row. */
Matrix matrix_cut_columns(const Matrix *matrix, const MatrixCut *cut);
void matrix_index_rows(Matrix *matrix);

/* With all of its set-up. */
int64_t matrix_full_cost(const Matrix *matrix, uint32_t column);

/* Every total cost is a multiple of this, which is at least 1. */
int64_t matrix_cost_step(const Matrix *matrix);

void matrix_release(Matrix *matrix);

/* Some columns and what they cost together. */
typedef struct {
    uint32_t *columns;
    uint32_t count;
    size_t capacity;
    int64_t cost;
} Cover;

/* Neither of these changes the cost. `origins` translates the columns of `part`, unless it is NULL. */
void cover_append(Cover *cover, uint32_t column);
void cover_extend(Cover *cover, const Cover *part, const uint32_t *origins);

void cover_assign(Cover *cover, const Cover *source, const uint32_t *origins);
void cover_release(Cover *cover);
