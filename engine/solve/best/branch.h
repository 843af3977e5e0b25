#pragma once

/* Branch and bound, depth first. Each node is presolved, split into components and bounded anew. */

#include "solve/best/lagrangian.h"

/* Seeks covers cheaper than `best`, starting from the matrix's dual. True if it ruled out all that are left;
 * false if the effort was spent first, or the search would take too much memory. */
bool branch_and_bound(const Matrix *matrix, const Dual *dual, Cover *best, Effort *effort);
