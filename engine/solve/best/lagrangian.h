#pragma once

/* Lower bounds. Each row gets a price, and columns are paid for the rows that they hold instead of having to
 * cover them. Any prices give a true bound; the volume algorithm (Barahona and Anbil) seeks the best. */

#include "solve/best/effort.h"
#include "solve/best/matrix.h"

typedef struct {
    double *prices;    /* of rows */
    double *usage;     /* of columns, 0 to 1: tends to the solution of the linear relaxation */
    double *penalties; /* a cover with this column costs at least `value` plus this; negative means 0 */
    double value;
    double rounding; /* more than the floating-point error in `value` and a penalty */
    int64_t cost_step;
} Dual;

/* Takes its prices from `outer_prices` through the matrix's row origins, or guesses them if that is NULL. */
Dual dual_start(const Matrix *matrix, const double *outer_prices);

/* Stops early once the bound reaches `target`, the cost of a known cover, or ceases to rise. */
void dual_ascend(Dual *dual, const Matrix *matrix, int64_t target, uint32_t iterations, Effort *effort);

/* No cover costs less. */
int64_t dual_bound(const Dual *dual);

/* Whether every cover with this column costs at least `limit`. */
bool dual_rules_out(const Dual *dual, uint32_t column, int64_t limit);

/* Marks, for each row, the `per_row` columns of least penalty. */
void dual_mark_core(const Dual *dual, const Matrix *matrix, uint32_t per_row, bool *in_core);

/* Rounds the usage and completes it greedily by the prices; stores the cover in `best` if it is cheaper. */
void dual_round(const Dual *dual, const Matrix *matrix, Cover *best, Effort *effort);

void dual_release(Dual *dual);
