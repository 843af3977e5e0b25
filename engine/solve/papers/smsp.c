/* Sampath, Mihaylov, Souter and Pollock: one test from each next-to-bottom concept of the lattice. That is
 * the first test of each requirement set that no other strictly includes. */

#include "solve/common/supersets.h"
#include "solve/papers/covers.h"

#include <stdlib.h>

bool smsp_cover(const Table *table, Round *round, Error *error) {
    (void)error;
    Incidence transposed = incidence_transpose(&table->rows, table->column_count);
    Side rows = side_of(&table->rows), columns = side_of(&transposed);
    SupersetSearch search = {0};
    for (uint32_t row = 0; row < table->rows.count; row++) {
        if (rows.sizes[row] == 0)
            continue;
        supersets_begin(&search, &rows, &columns, row);
        bool included = false;
        for (uint32_t other; !included && supersets_next(&search, &other);)
            included = other < row || rows.sizes[other] > rows.sizes[row];
        if (!included)
            round->picks[round->pick_count++] = row;
    }
    supersets_release(&search);
    free(rows.sizes);
    free(columns.sizes);
    incidence_release(&transposed);
    return true;
}
