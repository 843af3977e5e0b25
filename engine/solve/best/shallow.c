#include "solve/best/shallow.h"

#include "support/memory.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_COLUMNS = 5, MOST_CELLS = 1 << 24, MOST_WORK = 30000000 };

typedef struct {
    size_t words;   /* of each set */
    uint64_t *sets; /* one for each list, then one for each depth of the search */
    uint64_t *open; /* the first of the latter */
} BitSets;

typedef struct {
    const Matrix *matrix;
    BitSets rows_of;    /* open: the uncovered rows */
    BitSets columns_of; /* open: the columns that no earlier branch has tried */
    int64_t cheapest;
    uint32_t chosen[MOST_COLUMNS];
    Cover *best;
    Effort *effort;
} Shallow;

static BitSets bit_sets_of(const Incidence *lists, uint32_t id_count) {
    BitSets bits = {.words = ((size_t)id_count + 63) / 64};
    bits.sets = NEW_ARRAY(uint64_t, ((size_t)lists->count + MOST_COLUMNS + 1) * bits.words);
    bits.open = bits.sets + lists->count * bits.words;
    for (uint32_t index = 0; index < lists->count; index++)
        FOR_EACH_ID (id, lists, index)
            bits.sets[index * bits.words + *id / 64] |= (uint64_t)1 << *id % 64;
    for (uint32_t id = 0; id < id_count; id++)
        bits.open[id / 64] |= (uint64_t)1 << id % 64;
    return bits;
}

/* The lowest member that is at least `from`, or NONE. */
static uint32_t next_member(const uint64_t *set, size_t words, uint32_t from) {
    for (size_t word = from / 64; word < words; word++, from = 0) {
        uint64_t bits = set[word] >> from % 64 << from % 64;
        if (bits)
            return (uint32_t)(word * 64) + (uint32_t)__builtin_ctzll(bits);
    }
    return NONE;
}

#define FOR_EACH_MEMBER(id, set, words)                                                                      \
    for (uint32_t id = next_member(set, words, 0); (id) != NONE; (id) = next_member(set, words, (id) + 1))

/* Narrows `columns` to those that hold all of `rows`. */
static void keep_finishers(Shallow *search, const uint64_t *rows, uint64_t *columns) {
    size_t words = search->columns_of.words;
    FOR_EACH_MEMBER (row, rows, search->rows_of.words) {
        uint64_t any = 0;
        for (size_t word = 0; word < words; word++)
            any |= columns[word] &= search->columns_of.sets[row * words + word];
        search->effort->work += 4 + words;
        if (!any)
            return;
    }
}

static uint32_t rarest_row(Shallow *search, const uint64_t *rows) {
    const Incidence *lists = &search->matrix->rows;
    uint32_t rarest = NONE;
    FOR_EACH_MEMBER (row, rows, search->rows_of.words) {
        if (rarest == NONE || list_size(lists, row) < list_size(lists, rarest))
            rarest = row;
        search->effort->work += 4;
    }
    return rarest;
}

static void extend(Shallow *search, uint32_t depth, int64_t cost) {
    size_t row_words = search->rows_of.words, column_words = search->columns_of.words;
    uint64_t *rows = search->rows_of.open + depth * row_words;
    uint64_t *columns = search->columns_of.open + depth * column_words;
    if (next_member(rows, row_words, 0) == NONE) {
        cover_assign(search->best, &(Cover){.columns = search->chosen, .count = depth, .cost = cost}, NULL);
        return;
    }
    if (cost + 2 * search->cheapest >= search->best->cost)
        keep_finishers(search, rows, columns);
    if (next_member(columns, column_words, 0) == NONE)
        return;
    uint32_t row = rarest_row(search, rows);
    FOR_EACH_ID (column, &search->matrix->rows, row) {
        uint64_t bit = (uint64_t)1 << *column % 64;
        if (!(columns[*column / 64] & bit) || cost + search->matrix->costs[*column] >= search->best->cost)
            continue;
        columns[*column / 64] &= ~bit;
        memcpy(columns + column_words, columns, column_words * sizeof *columns);
        for (size_t word = 0; word < row_words; word++)
            rows[row_words + word] = rows[word] & ~search->rows_of.sets[*column * row_words + word];
        search->effort->work += 10 + row_words + column_words;
        search->chosen[depth] = *column;
        extend(search, depth + 1, cost + search->matrix->costs[*column]);
    }
}

/* The last column is found by intersection; each one before it multiplies the work by a row's length. */
static bool is_quick(const Matrix *matrix, int64_t depth) {
    double row_length = (double)matrix_entries(matrix) / matrix->rows.count;
    double work = 50 + (matrix->rows.count + 8.0 * matrix->columns.count) / 64;
    for (int64_t level = 1; level < depth; level++)
        work *= row_length;
    return work <= MOST_WORK;
}

bool shallow_search(const Matrix *matrix, Cover *best, Effort *effort) {
    if (matrix->setup_count > 0 || (uint64_t)matrix->rows.count * matrix->columns.count > MOST_CELLS)
        return false;
    int64_t cheapest = INT64_MAX;
    for (uint32_t column = 0; column < matrix->columns.count; column++)
        cheapest = matrix->costs[column] < cheapest ? matrix->costs[column] : cheapest;
    if (cheapest == 0 || (best->cost - 1) / cheapest > MOST_COLUMNS ||
        !is_quick(matrix, (best->cost - 1) / cheapest))
        return false;
    Shallow search = {.matrix = matrix,
                      .rows_of = bit_sets_of(&matrix->columns, matrix->rows.count),
                      .columns_of = bit_sets_of(&matrix->rows, matrix->columns.count),
                      .cheapest = cheapest,
                      .best = best,
                      .effort = effort};
    effort->work += 2 * matrix_entries(matrix);
    extend(&search, 0, 0);
    free(search.rows_of.sets);
    free(search.columns_of.sets);
    return true;
}
