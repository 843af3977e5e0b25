#pragma once

/* Large-neighbourhood search: frees some related columns of a cover, and covers their rows anew by branch and
 * bound. It finds the long chains of exchanges that uneven costs call for. */

#include "solve/best/lagrangian.h"

/* Improves the cover `best` until the effort is spent or it costs `bound`. `region_size` carries over from
 * call to call: it grows while regions are solved quickly, and shrinks when they are not. */
void regions_search(const Matrix *matrix, const Dual *dual, int64_t bound, double *region_size, Cover *best,
                    Effort *effort);
