#pragma once

/* Row-weighting local search, after Gao, Yao, Weise and Li. It keeps the choice cheaper than the best cover,
 * and rows that stay uncovered grow heavier until a swap takes them in. */

#include "solve/best/effort.h"
#include "solve/best/matrix.h"

/* Starts from the cover `best` and improves it until the effort is spent or it costs `bound`. */
void weighting_search(const Matrix *matrix, int64_t bound, Cover *best, Effort *effort);
