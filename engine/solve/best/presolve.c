#include "solve/best/presolve.h"

#include "solve/best/dominance.h"

static void pay(Pruning *pruning, uint32_t setup, Cover *taken) {
    for (; setup != NONE && !pruning->paid[setup]; setup = pruning->matrix->setups[setup].parent) {
        pruning->paid[setup] = true;
        pruning->changes++;
        taken->cost += pruning->matrix->setups[setup].cost;
    }
}

static void take(Pruning *pruning, uint32_t column, Cover *taken) {
    const Matrix *matrix = pruning->matrix;
    cover_append(taken, column);
    taken->cost += matrix->costs[column];
    pay(pruning, matrix->setup_of[column], taken);
    FOR_EACH_ID (row, &matrix->columns, column)
        pruning_strike_row(pruning, *row);
    pruning->columns.struck[column] = true;
}

static void carry_out(Pruning *pruning, const Decision *decisions, Cover *taken) {
    for (uint32_t column = 0; column < pruning->matrix->columns.count; column++) {
        if (decisions[column] == TAKE)
            take(pruning, column, taken);
        else if (decisions[column] == DROP)
            pruning_strike_column(pruning, column);
    }
}

/* False if some row has no column left. */
static bool take_essential_columns(Pruning *pruning, Cover *taken) {
    const Matrix *matrix = pruning->matrix;
    for (uint32_t row = 0; row < matrix->rows.count; row++) {
        if (pruning->rows.struck[row] || pruning->rows.sizes[row] > 1)
            continue;
        if (pruning->rows.sizes[row] == 0)
            return false;
        FOR_EACH_ID (column, &matrix->rows, row)
            if (!pruning->columns.struck[*column])
                take(pruning, *column, taken);
    }
    return true;
}

static void take_free_columns(Pruning *pruning, Cover *taken) {
    const Side *columns = &pruning->columns;
    for (uint32_t column = 0; column < columns->lists->count; column++)
        if (!columns->struck[column] && columns->sizes[column] > 0 && pruning_price(pruning, column) == 0)
            take(pruning, column, taken);
}

/* The innermost set-up that all the columns of a row share, or NONE. */
static uint32_t common_setup(const Pruning *pruning, uint32_t row) {
    const Matrix *matrix = pruning->matrix;
    uint32_t common = NONE;
    FOR_EACH_ID (column, &matrix->rows, row) {
        if (pruning->columns.struck[*column])
            continue;
        uint32_t setup = matrix->setup_of[*column];
        common = common == NONE ? setup : common;
        while (setup != common && setup != NONE && common != NONE) {
            uint32_t *inner = setup > common ? &setup : &common;
            *inner = matrix->setups[*inner].parent;
        }
        if (setup == NONE || common == NONE)
            return NONE;
    }
    return common;
}

static void pay_unavoidable_setups(Pruning *pruning, Cover *taken) {
    for (uint32_t row = 0; row < pruning->matrix->rows.count; row++)
        if (!pruning->rows.struck[row])
            pay(pruning, common_setup(pruning, row), taken);
}

static bool is_half_gone(const Pruning *pruning) {
    return pruning->entries_left < matrix_entries(pruning->matrix) / 2;
}

/* Applies the rules until none does, or until a compact copy would be quicker to go on with. */
static bool apply_rules(Pruning *pruning, Cover *taken) {
    const Matrix *matrix = pruning->matrix;
    for (bool first = true;; first = false) {
        uint64_t changes = pruning->changes;
        pruning->effort->work += 3 * ((uint64_t)matrix->rows.count + matrix->columns.count);
        if (!take_essential_columns(pruning, taken))
            return false;
        if (first && matrix->setup_count > 0)
            pay_unavoidable_setups(pruning, taken);
        take_free_columns(pruning, taken);
        if (first && !is_half_gone(pruning))
            strike_overpriced_columns(pruning);
        if (!is_half_gone(pruning))
            strike_implied_rows(pruning);
        if (!is_half_gone(pruning))
            strike_dominated_columns(pruning);
        if (pruning->changes == changes || is_half_gone(pruning))
            return true;
    }
}

static void translate(uint32_t *ids, uint32_t count, const uint32_t *origins) {
    for (uint32_t i = 0; i < count; i++)
        ids[i] = origins[ids[i]];
}

void presolved_rebase(Presolved *inner, const Presolved *outer) {
    translate(inner->taken.columns, inner->taken.count, outer->kernel.column_origins);
    translate(inner->kernel.column_origins, inner->kernel.columns.count, outer->kernel.column_origins);
    translate(inner->kernel.row_origins, inner->kernel.rows.count, outer->kernel.row_origins);
    cover_extend(&inner->taken, &outer->taken, NULL);
    inner->taken.cost += outer->taken.cost;
}

/* Sets `again` if another round, on the kernel, may find more. */
static Presolved shrink(const Matrix *matrix, const Decision *decisions, Effort *effort, bool *again) {
    Presolved result = {0};
    Pruning pruning = pruning_start(matrix, effort);
    if (decisions)
        carry_out(&pruning, decisions, &result.taken);
    result.feasible = apply_rules(&pruning, &result.taken);
    if (result.feasible)
        result.kernel = pruning_remainder(&pruning);
    /* Paying or folding a set-up changes prices, which the rules do not track. */
    *again = result.kernel.rows.count > 0 &&
             (is_half_gone(&pruning) || (matrix->setup_count > 0 && pruning.changes > 0));
    pruning_release(&pruning);
    return result;
}

Presolved presolve(const Matrix *matrix, const Decision *decisions, Effort *effort) {
    bool again;
    Presolved result = shrink(matrix, decisions, effort, &again);
    while (again && !effort_spent(effort)) {
        Presolved smaller = shrink(&result.kernel, NULL, effort, &again);
        presolved_rebase(&smaller, &result);
        presolved_release(&result);
        result = smaller;
    }
    return result;
}

void presolved_release(Presolved *presolved) {
    cover_release(&presolved->taken);
    matrix_release(&presolved->kernel);
}
