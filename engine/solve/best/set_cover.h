#pragma once

/* The cheapest cover of a matrix: presolve, then for each component a bound, local search and branching. */

#include "solve/best/effort.h"
#include "solve/best/matrix.h"

typedef struct {
    Cover cover;
    int64_t lower_bound; /* equals the cover's cost if that is proved least */
} CoverResult;

/* A few seconds, and more in proportion to the size. */
uint64_t set_cover_default_work(const Matrix *matrix);

/* Each row must have a column. The result is a cover however soon the effort ends. Without a time limit,
 * presolve and the search of what it leaves each stop at about their default work. */
CoverResult set_cover_solve(const Matrix *matrix, Effort *effort);
