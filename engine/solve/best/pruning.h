#pragma once

/* A matrix from which rows and columns are being struck: the state that the rules of presolve share. */

#include "solve/best/effort.h"
#include "solve/best/matrix.h"

/* The rows, or the columns. */
typedef struct {
    const Incidence *lists;
    bool *struck;
    bool *shrunk;         /* since it was last compared: only then can it newly be a subset */
    uint32_t *sizes;      /* counting what is not struck */
    uint64_t *signatures; /* a bit for each id; made on first use */
} Side;

typedef struct {
    const Matrix *matrix;
    Side columns, rows;
    bool *paid; /* set-ups */
    size_t entries_left;
    uint64_t changes;
    Effort *effort;
} Pruning;

Pruning pruning_start(const Matrix *matrix, Effort *effort);
void pruning_strike_row(Pruning *pruning, uint32_t row);
void pruning_strike_column(Pruning *pruning, uint32_t column);

/* A column's cost with the set-up that is not paid yet. */
int64_t pruning_price(const Pruning *pruning, uint32_t column);

/* What is not struck, as a matrix of its own. */
Matrix pruning_remainder(const Pruning *pruning);
void pruning_release(Pruning *pruning);
