#pragma once

/* The plain covering problem that the papers' techniques solve. A row is a unit, and holds its classes'
 * set-up paths too. A column stands for `weight` requirements that the same rows cover; none is empty. */

#include "solve/common/units.h"

typedef struct {
    Incidence rows;
    uint32_t *units; /* by row, ascending */
    int64_t *costs;  /* by row */
    uint32_t *weights;
    uint32_t column_count;
} Table;

/* With `settle_kept`, the kept units and all that they cover are left out. */
Table table_of(const Suite *suite, const Units *units, bool settle_kept);
void table_remove_rows(Table *table, const uint32_t *rows, uint32_t count);
void table_release(Table *table);

/* The requirements that a row covers; `covered`, by column, may be NULL for none. */
uint32_t table_gain(const Table *table, uint32_t row, const bool *covered);
