#include "solve/best/dominance.h"

#include "support/memory.h"

#include <stdlib.h>

/* What is left of one list, whose supersets are sought. */
typedef struct {
    uint32_t *ids;
    uint32_t count;
    uint64_t signature;
    uint32_t rarest; /* every superset is among the lists that hold this id */
} Subset;

static uint64_t signature_bit(uint32_t id) {
    return (uint64_t)1 << (id * 0x9E3779B1U >> 26);
}

/* Ids that are struck later stay in a signature, which only lets more candidates through. */
static void sign(Side *side, const Side *across, Effort *effort) {
    if (side->signatures)
        return;
    side->signatures = NEW_ARRAY(uint64_t, side->lists->count);
    for (uint32_t i = 0; i < side->lists->count; i++) {
        if (side->struck[i])
            continue;
        FOR_EACH_ID (id, side->lists, i)
            side->signatures[i] |= across->struck[*id] ? 0 : signature_bit(*id);
        effort->work += list_size(side->lists, i);
    }
}

/* False if the list cannot have become a subset since it was last loaded. */
static bool subset_load(Subset *subset, Side *side, const Side *across, uint32_t index, Effort *effort) {
    if (side->struck[index] || !side->shrunk[index] || side->sizes[index] == 0)
        return false;
    side->shrunk[index] = false;
    subset->count = 0;
    subset->signature = 0;
    uint32_t fewest = NONE;
    FOR_EACH_ID (id, side->lists, index) {
        if (across->struck[*id])
            continue;
        subset->ids[subset->count++] = *id;
        subset->signature |= signature_bit(*id);
        if (across->sizes[*id] < fewest) {
            fewest = across->sizes[*id];
            subset->rarest = *id;
        }
    }
    effort->work += list_size(side->lists, index) + list_size(across->lists, subset->rarest);
    return true;
}

static bool list_holds(const Incidence *lists, uint32_t index, uint32_t id) {
    const uint32_t *base = lists->ids + lists->starts[index];
    for (uint32_t size = list_size(lists, index); size > 1; size -= size / 2)
        base += base[size / 2] <= id ? size / 2 : 0;
    return *base == id;
}

static bool may_include(const Subset *subset, const Side *side, uint32_t index) {
    return !(subset->signature & ~side->signatures[index]) && side->sizes[index] >= subset->count &&
           !side->struck[index];
}

/* An id that one candidate lacks moves to the front, since similar candidates tend to lack it too. */
static bool includes(Subset *subset, const Side *side, uint32_t index, Effort *effort) {
    for (uint32_t i = 0; i < subset->count; i++) {
        effort->work += 8;
        uint32_t id = subset->ids[i];
        if (!list_holds(side->lists, index, id)) {
            subset->ids[i] = subset->ids[i / 2];
            subset->ids[i / 2] = subset->ids[0];
            subset->ids[0] = id;
            return false;
        }
    }
    return true;
}

void strike_implied_rows(Pruning *pruning) {
    Side *rows = &pruning->rows;
    Effort *effort = pruning->effort;
    sign(rows, &pruning->columns, effort);
    Subset subset = {.ids = reallocate(NULL, pruning->columns.lists->count, sizeof(uint32_t))};
    for (uint32_t row = 0; row < rows->lists->count && !effort_spent(effort); row++) {
        if (!subset_load(&subset, rows, &pruning->columns, row, effort))
            continue;
        FOR_EACH_ID (other, pruning->columns.lists, subset.rarest)
            if (may_include(&subset, rows, *other) && *other != row &&
                includes(&subset, rows, *other, effort))
                pruning_strike_row(pruning, *other);
    }
    free(subset.ids);
}

/* The most that a cover can pay for `other` once it has chosen `column`. */
static int64_t price_beside(const Pruning *pruning, uint32_t other, uint32_t column) {
    const Matrix *matrix = pruning->matrix;
    int64_t price = matrix->costs[other];
    uint32_t open = matrix->setup_of[column];
    FOR_EACH_SETUP (setup, matrix, other) {
        while (open != NONE && open > setup)
            open = matrix->setups[open].parent;
        if (open == setup || pruning->paid[setup])
            break;
        price += matrix->setups[setup].cost;
    }
    return price;
}

void strike_dominated_columns(Pruning *pruning) {
    Side *columns = &pruning->columns;
    Effort *effort = pruning->effort;
    sign(columns, &pruning->rows, effort);
    Subset subset = {.ids = reallocate(NULL, pruning->rows.lists->count, sizeof(uint32_t))};
    /* Backwards, so that of two equal columns the first stays. */
    for (uint32_t column = columns->lists->count; column-- > 0 && !effort_spent(effort);) {
        if (!subset_load(&subset, columns, &pruning->rows, column, effort))
            continue;
        FOR_EACH_ID (other, pruning->rows.lists, subset.rarest)
            if (may_include(&subset, columns, *other) && *other != column &&
                price_beside(pruning, *other, column) <= pruning->matrix->costs[column] &&
                includes(&subset, columns, *other, effort)) {
                pruning_strike_column(pruning, column);
                break;
            }
    }
    free(subset.ids);
}

typedef struct {
    int64_t price;
    uint32_t column;
} Offer;

static bool is_overpriced(const Pruning *pruning, const Offer *cheapest, uint32_t column) {
    int64_t left = pruning->matrix->costs[column];
    FOR_EACH_ID (row, pruning->columns.lists, column) {
        if (pruning->rows.struck[*row])
            continue;
        if (cheapest[*row].column == column || cheapest[*row].price > left)
            return false;
        left -= cheapest[*row].price;
    }
    return true;
}

void strike_overpriced_columns(Pruning *pruning) {
    const Matrix *matrix = pruning->matrix;
    if (effort_spent(pruning->effort))
        return;
    Offer *cheapest = NEW_ARRAY(Offer, matrix->rows.count);
    for (uint32_t row = 0; row < matrix->rows.count; row++)
        cheapest[row].price = INT64_MAX;
    for (uint32_t column = 0; column < matrix->columns.count; column++) {
        if (pruning->columns.struck[column])
            continue;
        int64_t price = pruning_price(pruning, column);
        FOR_EACH_ID (row, &matrix->columns, column)
            if (price < cheapest[*row].price)
                cheapest[*row] = (Offer){price, column};
    }
    for (uint32_t column = 0; column < matrix->columns.count; column++)
        if (!pruning->columns.struck[column] && is_overpriced(pruning, cheapest, column))
            pruning_strike_column(pruning, column);
    pruning->effort->work += matrix_entries(matrix);
    free(cheapest);
}
