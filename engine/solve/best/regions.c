#include "solve/best/regions.h"

#include "solve/best/branch.h"
#include "solve/best/choice.h"
#include "support/memory.h"

#include <math.h>
#include <stdlib.h>

enum { REGION_QUOTA = 5000000, CORE_PER_ROW = 12, MOST_MISSES = 50 };

/* These settle where about one region in four is solved; the others still get a dive. */
static const double GROWTH = 1.1, SHRINKAGE = 0.97;

typedef struct {
    const Dual *dual;
    Choice choice;
    Cover freed;
    uint32_t *row_places; /* all NONE between regions */
    bool *paid;
    bool *in_core;
} Regions;

static uint32_t random_member(const Incidence *lists, uint32_t index, Effort *effort) {
    return lists->ids[lists->starts[index] + effort_random(effort, list_size(lists, index))];
}

/* A column that could cover the row instead, most often one that the relaxation likes. */
static uint32_t likely_column(const Regions *regions, uint32_t row) {
    const Incidence *rows = &regions->choice.matrix->rows;
    Effort *effort = regions->choice.effort;
    uint32_t choice = NONE;
    double total = 0;
    FOR_EACH_ID (column, rows, row) {
        double weight = regions->dual->usage[*column] + 0.2 / list_size(rows, row);
        total += weight;
        if (choice == NONE || effort_random(effort, 1 << 30) * total < weight * (1 << 30))
            choice = *column;
    }
    effort->work += 20 + 3 * (uint64_t)list_size(rows, row);
    return choice;
}

static void free_column(Regions *regions, uint32_t column) {
    cover_append(&regions->freed, column);
    choice_remove(&regions->choice, column);
}

/* Grows from a random column, to those that a replacement would overlap. */
static void free_region(Regions *regions, uint32_t size) {
    Choice *choice = &regions->choice;
    Effort *effort = choice->effort;
    regions->freed.count = 0;
    for (uint32_t misses = 0; regions->freed.count < size && choice->chosen.count > 0; misses++) {
        uint32_t column = NONE;
        if (choice->uncovered_count == 0 || misses > MOST_MISSES) {
            column = choice->chosen.columns[effort_random(effort, choice->chosen.count)];
        } else {
            uint32_t row = choice->uncovered[effort_random(effort, choice->uncovered_count)];
            row = random_member(&choice->matrix->columns, likely_column(regions, row), effort);
            column = choice->rows[row].cover_count == 1 ? choice->rows[row].owner : NONE;
        }
        if (column != NONE) {
            free_column(regions, column);
            misses = 0;
        }
    }
}

/* The uncovered rows, and those of their columns that were freed, or look good for a cover below `limit`. */
static Matrix cut_region(Regions *regions, int64_t limit) {
    const Choice *choice = &regions->choice;
    const Matrix *matrix = choice->matrix;
    IdSet rows = id_set_of(choice->uncovered, choice->uncovered_count);
    Cover columns = {0};
    cover_extend(&columns, &regions->freed, NULL);
    for (uint32_t i = 0; i < rows.count; i++)
        regions->row_places[rows.ids[i]] = i;
    for (uint32_t column = 0; column < matrix->columns.count; column++)
        if (regions->in_core[column] && choice->scores[column] > 0 && !choice_has(choice, column) &&
            !dual_rules_out(regions->dual, column, limit))
            cover_append(&columns, column);
    for (uint32_t setup = 0; setup < matrix->setup_count; setup++)
        regions->paid[setup] = choice->setup_users[setup] > 0;
    Matrix region =
        matrix_cut(matrix, &(MatrixCut){.columns = columns.columns,
                                        .column_count = ids_sort_unique(columns.columns, columns.count),
                                        .rows = rows.ids,
                                        .row_count = rows.count,
                                        .row_places = regions->row_places,
                                        .paid = regions->paid});
    for (uint32_t i = 0; i < rows.count; i++)
        regions->row_places[rows.ids[i]] = NONE;
    choice->effort->work += matrix->columns.count + matrix->setup_count + 10 * matrix_entries(&region);
    id_set_release(&rows);
    cover_release(&columns);
    return region;
}

/* Covers the freed rows at most as dearly as before: an equal cover is a step sideways, which opens new ways.
 * True if the region was solved within its quota. */
static bool cover_region(Regions *regions, int64_t old_cost) {
    Choice *choice = &regions->choice;
    Matrix region = cut_region(regions, old_cost + 1);
    Dual dual = dual_start(&region, regions->dual->prices);
    Cover cover = {.cost = old_cost - choice->chosen.cost + 1};
    uint64_t outer_limit = effort_narrow(choice->effort, REGION_QUOTA);
    bool solved = branch_and_bound(&region, &dual, &cover, choice->effort);
    effort_restore(choice->effort, outer_limit);
    if (cover.cost <= old_cost - choice->chosen.cost)
        cover_assign(&regions->freed, &cover, region.column_origins);
    for (uint32_t i = 0; i < regions->freed.count; i++)
        choice_add(choice, regions->freed.columns[i]);
    cover_release(&cover);
    dual_release(&dual);
    matrix_release(&region);
    return solved;
}

void regions_search(const Matrix *matrix, const Dual *dual, int64_t bound, double *region_size, Cover *best,
                    Effort *effort) {
    Regions regions = {.dual = dual,
                       .choice = choice_start(matrix, NULL, effort),
                       .row_places = NEW_ARRAY(uint32_t, matrix->rows.count),
                       .paid = NEW_ARRAY(bool, matrix->setup_count),
                       .in_core = NEW_ARRAY(bool, matrix->columns.count)};
    dual_mark_core(dual, matrix, CORE_PER_ROW, regions.in_core);
    for (uint32_t row = 0; row < matrix->rows.count; row++)
        regions.row_places[row] = NONE;
    Choice *choice = &regions.choice;
    choice_set(choice, best);
    while (choice->chosen.cost > bound && !effort_spent(effort)) {
        int64_t cost = choice->chosen.cost;
        *region_size = fmax(2, fmin(*region_size, 0.8 * choice->chosen.count));
        free_region(&regions, (uint32_t)*region_size);
        if (cover_region(&regions, cost))
            *region_size *= GROWTH;
        else if (!effort_spent(effort))
            *region_size *= SHRINKAGE;
    }
    cover_assign(best, &choice->chosen, NULL);
    choice_release(choice);
    cover_release(&regions.freed);
    free(regions.row_places);
    free(regions.paid);
    free(regions.in_core);
}
