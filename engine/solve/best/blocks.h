#pragma once

/* Stretches of tests to be put in sequence. Each is a column, whose rows are those that nothing before the
 * first stretch covers. */

#include "solve/best/effort.h"
#include "solve/best/matrix.h"

typedef struct {
    Matrix matrix; /* the rows of a column are in no order here */
    int64_t *weights;
    /* For each entry of the columns, and of the rows: how long before its block ends the row is covered. Both
     * are NULL if each block is one test. */
    float *column_leads, *row_leads;
} Blocks;

/* Lists the blocks by the weight that they add for their time, and those that add none by what they repeat.
 */
void blocks_order_greedily(const Blocks *blocks, uint32_t *order, Effort *effort);

/* Moves each block to its best place until none gains, then tries `kicks` random moves with their sequels. */
void blocks_improve_order(const Blocks *blocks, uint32_t *order, uint64_t kicks, Effort *effort);

void blocks_release(Blocks *blocks);
