#pragma once

/* The cheapest cover of a matrix: presolve, then for each component a bound, local search and branching. */

#include "solve/best/effort.h"
#include "solve/best/matrix.h"

typedef struct {
    Cover cover;
    int64_t lower_bound; /* equals the cover's cost if that is proved least */
} CoverResult;

/* Each row must have a column. The result is a cover however soon the effort ends. */
CoverResult set_cover_solve(const Matrix *matrix, Effort *effort);
