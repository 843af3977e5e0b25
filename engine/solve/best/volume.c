/* dual_ascend: the volume algorithm, on a core of promising columns that is priced anew now and then. */

#include "solve/best/lagrangian.h"
#include "support/memory.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { CORE_PER_ROW = 5, PRICING_INTERVAL = 25, PATIENCE = 5 };
static const double FIRST_STRIDE = 0.3, LONGEST_STRIDE = 2, SHORTEST_STRIDE = 1e-5, LARGEST_BLEND = 0.1;

typedef struct {
    const Matrix *matrix;
    Dual *dual;
    Effort *effort;
    uint32_t *core;
    uint32_t core_count;
    uint32_t *profitable; /* the columns that the relaxation chose at the last prices tried */
    uint32_t profitable_count;
    double *setup_values; /* a set-up's cost less the profits below it */
    double *trial;        /* prices */
    double *shortfall;    /* 1 less the number of profitable columns in the row */
    double *direction;    /* the running mean of that */
    double *scales;       /* each row's cheapest column, which caps its price and sets its pace */
    double stride;
    uint32_t steps;
    uint32_t failures;
} Ascent;

static double reduced_cost(const Matrix *matrix, const double *prices, uint32_t column) {
    const uint32_t *row = matrix->columns.ids + matrix->columns.starts[column];
    const uint32_t *end = row + list_size(&matrix->columns, column);
    double a = 0, b = 0, c = 0, d = 0; /* independent sums overlap in the processor */
    for (; end - row >= 4; row += 4) {
        a += prices[row[0]];
        b += prices[row[1]];
        c += prices[row[2]];
        d += prices[row[3]];
    }
    for (; row < end; row++)
        a += prices[*row];
    return (double)matrix->costs[column] - ((a + b) + (c + d));
}

/* What opening this set-up and those around it would add to the relaxation's value. */
static double setup_penalty(const Ascent *ascent, uint32_t column) {
    double penalty = 0;
    FOR_EACH_SETUP (setup, ascent->matrix, column)
        penalty += ascent->setup_values[setup] > 0 ? ascent->setup_values[setup] : 0;
    return penalty;
}

/* A set-up is opened when the profits below it outweigh its cost. Returns the outermost ones' total. */
static double settle_setups(Ascent *ascent) {
    const Matrix *matrix = ascent->matrix;
    double total = 0;
    for (uint32_t setup = matrix->setup_count; setup-- > 0;) {
        uint32_t parent = matrix->setups[setup].parent;
        if (ascent->setup_values[setup] < 0)
            *(parent == NONE ? &total : &ascent->setup_values[parent]) += ascent->setup_values[setup];
    }
    uint32_t count = 0;
    for (uint32_t i = 0; i < ascent->profitable_count; i++)
        if (setup_penalty(ascent, ascent->profitable[i]) == 0)
            ascent->profitable[count++] = ascent->profitable[i];
    ascent->profitable_count = count;
    return total;
}

/* The relaxation's value over the core. Leaves reduced costs in the dual's penalties. */
static double evaluate(Ascent *ascent, const double *prices) {
    const Matrix *matrix = ascent->matrix;
    double value = 0;
    uint64_t work = 6 * (uint64_t)matrix->rows.count + 6 * (uint64_t)ascent->core_count;
    for (uint32_t setup = 0; setup < matrix->setup_count; setup++)
        ascent->setup_values[setup] = (double)matrix->setups[setup].cost;
    ascent->profitable_count = 0;
    for (uint32_t i = 0; i < ascent->core_count; i++) {
        uint32_t column = ascent->core[i], setup = matrix->setup_of[column];
        double cost = ascent->dual->penalties[column] = reduced_cost(matrix, prices, column);
        work += list_size(&matrix->columns, column) / 2;
        if (cost < 0) {
            ascent->profitable[ascent->profitable_count++] = column;
            *(setup == NONE ? &value : &ascent->setup_values[setup]) += cost;
        }
    }
    if (matrix->setup_count > 0)
        value += settle_setups(ascent);
    for (uint32_t row = 0; row < matrix->rows.count; row++) {
        value += prices[row];
        ascent->shortfall[row] = 1;
    }
    for (uint32_t i = 0; i < ascent->profitable_count; i++) {
        FOR_EACH_ID (row, &matrix->columns, ascent->profitable[i])
            ascent->shortfall[*row]--;
        work += list_size(&matrix->columns, ascent->profitable[i]);
    }
    ascent->effort->work += work;
    return value;
}

/* Each sum has fewer terms than there are rows and columns, and its terms add up to less than this. */
static double rounding_error(const Ascent *ascent) {
    const Matrix *matrix = ascent->matrix;
    double magnitude = 0;
    for (uint32_t row = 0; row < matrix->rows.count; row++)
        magnitude += ascent->dual->prices[row] * (1.0 + list_size(&matrix->rows, row));
    return magnitude * DBL_EPSILON * (8.0 + matrix->rows.count + matrix->columns.count + matrix->setup_count);
}

/* Evaluates the dual's prices over all columns, which alone makes its value a bound. */
static void price_all(Ascent *ascent) {
    Dual *dual = ascent->dual;
    ascent->core_count = ascent->matrix->columns.count;
    for (uint32_t column = 0; column < ascent->core_count; column++)
        ascent->core[column] = column;
    dual->value = evaluate(ascent, dual->prices);
    dual->rounding = rounding_error(ascent);
    for (uint32_t column = 0; column < ascent->core_count && ascent->matrix->setup_count > 0; column++) {
        double penalty = setup_penalty(ascent, column);
        if (penalty > 0)
            dual->penalties[column] = fmax(0, dual->penalties[column]) + penalty;
    }
}

static void choose_core(Ascent *ascent) {
    const Matrix *matrix = ascent->matrix;
    Dual *dual = ascent->dual;
    bool *in_core = NEW_ARRAY(bool, matrix->columns.count);
    dual_mark_core(dual, matrix, CORE_PER_ROW, in_core);

    ascent->core_count = 0;
    for (uint32_t column = 0; column < matrix->columns.count; column++) {
        if (in_core[column] || dual->penalties[column] < 0 || dual->usage[column] > 0.001)
            ascent->core[ascent->core_count++] = column;
        else
            dual->usage[column] = 0;
    }
    ascent->effort->work += 2 * matrix_entries(matrix);
    free(in_core);
}

/* Mixes the last choice of columns into the direction and the usage. */
static void blend(Ascent *ascent, double share) {
    for (uint32_t row = 0; row < ascent->matrix->rows.count; row++)
        ascent->direction[row] += share * (ascent->shortfall[row] - ascent->direction[row]);
    for (uint32_t i = 0; i < ascent->core_count; i++)
        ascent->dual->usage[ascent->core[i]] *= 1 - share;
    for (uint32_t i = 0; i < ascent->profitable_count; i++)
        ascent->dual->usage[ascent->profitable[i]] += share;
}

/* False if the direction leads nowhere: the prices are then the best. */
static bool propose_prices(Ascent *ascent, double target) {
    const double *prices = ascent->dual->prices;
    double norm = 0;
    for (uint32_t row = 0; row < ascent->matrix->rows.count; row++) {
        double along = ascent->direction[row];
        norm += prices[row] > 0 || along > 0 ? ascent->scales[row] * along * along : 0;
    }
    if (norm < 1e-12)
        return false;
    double length = ascent->stride * (target - ascent->dual->value) / norm;
    for (uint32_t row = 0; row < ascent->matrix->rows.count; row++) {
        double price = prices[row] + length * ascent->scales[row] * ascent->direction[row];
        ascent->trial[row] = price < 0 ? 0 : price < ascent->scales[row] ? price : ascent->scales[row];
    }
    return true;
}

static void try_prices(Ascent *ascent) {
    double value = evaluate(ascent, ascent->trial);
    double old_old = 0, old_new = 0, new_new = 0;
    for (uint32_t row = 0; row < ascent->matrix->rows.count; row++) {
        double scale = ascent->trial[row] > 0 ? ascent->scales[row] : 0;
        old_old += scale * ascent->direction[row] * ascent->direction[row];
        old_new += scale * ascent->direction[row] * ascent->shortfall[row];
        new_new += scale * ascent->shortfall[row] * ascent->shortfall[row];
    }
    double shortest = (old_old - old_new) / fmax(old_old - 2 * old_new + new_new, DBL_MIN);
    /* The first directions are wild, so they are forgotten quickly. */
    blend(ascent, fmax(4.0 / (4 + ++ascent->steps), fmin(LARGEST_BLEND, shortest)));
    if (value > ascent->dual->value) {
        ascent->dual->value = value;
        memcpy(ascent->dual->prices, ascent->trial, ascent->matrix->rows.count * sizeof(double));
        ascent->failures = 0;
        if (old_new >= 0)
            ascent->stride = fmin(LONGEST_STRIDE, ascent->stride * 1.5);
    } else if (++ascent->failures == PATIENCE) {
        ascent->failures = 0;
        ascent->stride *= 0.66;
    }
}

static Ascent ascent_start(Dual *dual, const Matrix *matrix, Effort *effort) {
    Ascent ascent = {.matrix = matrix,
                     .dual = dual,
                     .effort = effort,
                     .core = NEW_ARRAY(uint32_t, matrix->columns.count),
                     .profitable = NEW_ARRAY(uint32_t, matrix->columns.count),
                     .setup_values = NEW_ARRAY(double, matrix->setup_count),
                     .trial = NEW_ARRAY(double, matrix->rows.count),
                     .shortfall = NEW_ARRAY(double, matrix->rows.count),
                     .direction = NEW_ARRAY(double, matrix->rows.count),
                     .scales = NEW_ARRAY(double, matrix->rows.count),
                     .stride = FIRST_STRIDE};
    for (uint32_t row = 0; row < matrix->rows.count; row++)
        ascent.scales[row] = DBL_MAX;
    for (uint32_t column = 0; column < matrix->columns.count; column++) {
        double cost = (double)(matrix_full_cost(matrix, column) + 1);
        FOR_EACH_ID (row, &matrix->columns, column)
            ascent.scales[*row] = cost < ascent.scales[*row] ? cost : ascent.scales[*row];
    }
    effort->work += matrix_entries(matrix);
    return ascent;
}

static void ascent_release(Ascent *ascent) {
    free(ascent->core);
    free(ascent->profitable);
    free(ascent->setup_values);
    free(ascent->trial);
    free(ascent->shortfall);
    free(ascent->direction);
    free(ascent->scales);
}

void dual_ascend(Dual *dual, const Matrix *matrix, int64_t target, uint32_t iterations, Effort *effort) {
    bool uses_core = matrix->columns.count / (2 * CORE_PER_ROW) > matrix->rows.count;
    Ascent ascent = ascent_start(dual, matrix, effort);
    price_all(&ascent);
    blend(&ascent, 1);
    for (uint32_t i = 0; i < iterations && ascent.stride > SHORTEST_STRIDE && !effort_spent(effort); i++) {
        if (uses_core && (i % PRICING_INTERVAL == 0 || dual_bound(dual) >= target)) {
            price_all(&ascent);
            choose_core(&ascent);
        }
        if (dual_bound(dual) >= target || !propose_prices(&ascent, (double)target))
            break;
        try_prices(&ascent);
    }
    price_all(&ascent);
    ascent_release(&ascent);
}
