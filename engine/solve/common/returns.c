#include "solve/common/returns.h"

#include "support/memory.h"

#include <assert.h>
#include <stdlib.h>

static void set_count(Returns *returns, uint32_t column, uint32_t count) {
    double share = returns->kind == FIRST_TEST_ONLY ? count == 0 : 1 / ((count + 1.0) * (count + 1.0));
    returns->counts[column] = count;
    returns->worths[column] = share * returns->table->weights[column];
}

Returns returns_start(const Table *table, ReturnsKind kind) {
    Returns returns = {table, kind, NEW_ARRAY(uint32_t, table->column_count),
                       NEW_ARRAY(double, table->column_count)};
    for (uint32_t column = 0; column < table->column_count; column++)
        set_count(&returns, column, 0);
    return returns;
}

void returns_release(Returns *returns) {
    free(returns->counts);
    free(returns->worths);
}

double returns_gain(const Returns *returns, uint32_t row) {
    IdSet columns = incidence_list(&returns->table->rows, row);
    double gain = 0;
    for (uint32_t i = 0; i < columns.count; i++)
        gain += returns->worths[columns.ids[i]];
    return gain;
}

double returns_take(Returns *returns, uint32_t row) {
    double gain = returns_gain(returns, row);
    IdSet columns = incidence_list(&returns->table->rows, row);
    for (uint32_t i = 0; i < columns.count; i++)
        set_count(returns, columns.ids[i], returns->counts[columns.ids[i]] + 1);
    return gain;
}

void returns_put_back(Returns *returns, uint32_t row) {
    IdSet columns = incidence_list(&returns->table->rows, row);
    for (uint32_t i = 0; i < columns.count; i++) {
        assert(returns->counts[columns.ids[i]] > 0);
        set_count(returns, columns.ids[i], returns->counts[columns.ids[i]] - 1);
    }
}
