#pragma once

/* The parts of a matrix that share no row and no set-up, and so can be solved one by one. */

#include "solve/best/matrix.h"

typedef struct {
    uint32_t count;
    Incidence columns, rows; /* of each component */
    uint32_t *row_places;
} Components;

/* No row or column of the matrix may be empty. */
Components components_find(const Matrix *matrix);

/* As matrix_cut_columns: the result needs matrix_index_rows. */
Matrix components_cut(const Components *components, const Matrix *matrix, uint32_t index);

void components_release(Components *components);
