#pragma once

/* Exhaustive search on bit sets, for when only a few columns fit under the limit. Broad tests make such
 * matrices: their bounds are weak, and trying everything is cheaper than computing one. */

#include "solve/best/effort.h"
#include "solve/best/matrix.h"

/* False, having done nothing, if that would take long. Otherwise no cover is cheaper than `best` afterwards.
 */
bool shallow_search(const Matrix *matrix, Cover *best, Effort *effort);
