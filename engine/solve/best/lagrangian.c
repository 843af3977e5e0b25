#include "solve/best/lagrangian.h"

#include "solve/best/greedy.h"
#include "support/memory.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

enum { LARGEST_CORE_PER_ROW = 32 };

Dual dual_start(const Matrix *matrix, const double *outer_prices) {
    Dual dual = {.prices = NEW_ARRAY(double, matrix->rows.count),
                 .usage = NEW_ARRAY(double, matrix->columns.count),
                 .penalties = NEW_ARRAY(double, matrix->columns.count),
                 .cost_step = matrix_cost_step(matrix)};
    for (uint32_t row = 0; row < matrix->rows.count; row++)
        dual.prices[row] = outer_prices ? outer_prices[matrix->row_origins[row]] : DBL_MAX;
    for (uint32_t column = 0; column < matrix->columns.count && !outer_prices; column++) {
        double share =
            (double)matrix_full_cost(matrix, column) / fmax(1, list_size(&matrix->columns, column));
        FOR_EACH_ID (row, &matrix->columns, column)
            dual.prices[*row] = share < dual.prices[*row] ? share : dual.prices[*row];
    }
    return dual;
}

int64_t dual_bound(const Dual *dual) {
    int64_t bound = (int64_t)ceil(fmax(0, dual->value - dual->rounding));
    return (bound + dual->cost_step - 1) / dual->cost_step * dual->cost_step;
}

bool dual_rules_out(const Dual *dual, uint32_t column, int64_t limit) {
    int64_t dearest_allowed = (limit - 1) / dual->cost_step * dual->cost_step;
    double penalty = dual->penalties[column] * (1 - 1e-9);
    return dual->value + (penalty > 0 ? penalty : 0) - dual->rounding > (double)dearest_allowed;
}

void dual_mark_core(const Dual *dual, const Matrix *matrix, uint32_t per_row, bool *in_core) {
    uint32_t least[LARGEST_CORE_PER_ROW + 1];
    per_row = per_row < LARGEST_CORE_PER_ROW ? per_row : LARGEST_CORE_PER_ROW;
    for (uint32_t row = 0; row < matrix->rows.count; row++) {
        uint32_t count = 0;
        FOR_EACH_ID (column, &matrix->rows, row) {
            uint32_t place = count;
            for (; place > 0 && dual->penalties[*column] < dual->penalties[least[place - 1]]; place--)
                least[place] = least[place - 1];
            least[place] = *column;
            count += count < per_row;
        }
        for (uint32_t i = 0; i < count; i++)
            in_core[least[i]] = true;
    }
}

void dual_round(const Dual *dual, const Matrix *matrix, Cover *best, Effort *effort) {
    double total = DBL_MIN;
    for (uint32_t row = 0; row < matrix->rows.count; row++)
        total += dual->prices[row];
    int64_t *weights = NEW_ARRAY(int64_t, matrix->rows.count);
    for (uint32_t row = 0; row < matrix->rows.count; row++)
        weights[row] = 1 + (int64_t)(dual->prices[row] / total * 1e15);
    Choice choice = choice_start(matrix, weights, effort);
    for (uint32_t column = 0; column < matrix->columns.count; column++)
        if (dual->usage[column] > 0.6)
            choice_add(&choice, column);
    greedy_complete(&choice, best);
    choice_release(&choice);
    free(weights);
}

void dual_release(Dual *dual) {
    free(dual->prices);
    free(dual->usage);
    free(dual->penalties);
    *dual = (Dual){0};
}
