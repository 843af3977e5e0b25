#pragma once

/* What a row of a table adds, when each further row that covers a column is worth less. */

#include "solve/common/table.h"

typedef enum { FIRST_TEST_ONLY, DIMINISHING } ReturnsKind;

typedef struct {
    const Table *table;
    ReturnsKind kind;
    uint32_t *counts; /* by column: the rows that were taken */
    double *worths;   /* by column: what the next row gets for it */
} Returns;

Returns returns_start(const Table *table, ReturnsKind kind);
void returns_release(Returns *returns);

double returns_gain(const Returns *returns, uint32_t row);

/* Gives the row's gain. */
double returns_take(Returns *returns, uint32_t row);
void returns_put_back(Returns *returns, uint32_t row);

/* Whether a lazy greedy pass may take a candidate whose fresh key is `key`, with `rival` next in the queue.
 * The slack bounds how often a candidate is weighed. */
static inline bool is_near_enough(double key, double rival) {
    return key >= 0.95 * rival;
}
