#include "solve/best/weighting.h"

#include "solve/best/choice.h"
#include "support/memory.h"

#include <stdlib.h>

enum { REMOVAL_SAMPLE = 128 };

typedef struct {
    Choice choice;
    uint64_t *changed_at; /* the step of each column's last change: it breaks ties and bars quick undoing */
    uint64_t step;
} Walk;

typedef struct {
    uint32_t column;
    double score, price;
} Pick;

/* Replaces the pick if `column` has the higher score for its price, or an equal one and has rested longer. */
static void consider(const Walk *walk, Pick *pick, uint32_t column, double score) {
    double price = (double)choice_price(&walk->choice, column) + 1e-9;
    double lead = score * pick->price - pick->score * price;
    if (pick->column == NONE || lead > 0 ||
        (lead == 0 && walk->changed_at[column] < walk->changed_at[pick->column]))
        *pick = (Pick){column, score, price};
}

static void remove_least_useful(Walk *walk) {
    Choice *choice = &walk->choice;
    const Cover *chosen = &choice->chosen;
    bool samples = chosen->count > REMOVAL_SAMPLE;
    uint32_t tries = samples ? REMOVAL_SAMPLE : chosen->count;
    Pick pick = {.column = NONE};
    for (uint32_t i = 0; i < tries; i++) {
        uint32_t column = chosen->columns[samples ? effort_random(choice->effort, chosen->count) : i];
        if (walk->changed_at[column] != walk->step)
            consider(walk, &pick, column, -(double)choice->scores[column]);
    }
    choice->effort->work += 2 * (uint64_t)tries;
    uint32_t column = pick.column == NONE ? chosen->columns[0] : pick.column;
    choice_remove(choice, column);
    walk->changed_at[column] = walk->step;
}

static void cover_a_random_row(Walk *walk) {
    Choice *choice = &walk->choice;
    const Incidence *rows = &choice->matrix->rows;
    uint32_t row = choice->uncovered[effort_random(choice->effort, choice->uncovered_count)];
    uint64_t rested = walk->step - 1 - effort_random(choice->effort, 3);
    Pick pick = {.column = NONE};
    FOR_EACH_ID (column, rows, row)
        if (walk->changed_at[*column] < rested)
            consider(walk, &pick, *column, (double)choice->scores[*column]);
    choice->effort->work += 2 * (uint64_t)list_size(rows, row);
    if (pick.column == NONE)
        pick.column = rows->ids[rows->starts[row] + effort_random(choice->effort, list_size(rows, row))];
    choice_add(choice, pick.column);
    walk->changed_at[pick.column] = walk->step;
}

void weighting_search(const Matrix *matrix, int64_t bound, Cover *best, Effort *effort) {
    Walk walk = {.choice = choice_start(matrix, NULL, effort),
                 .changed_at = NEW_ARRAY(uint64_t, matrix->columns.count),
                 .step = 8};
    Choice *choice = &walk.choice;
    choice_set(choice, best);
    for (; best->cost > bound && !effort_spent(effort); walk.step++) {
        if (choice->uncovered_count > 0)
            cover_a_random_row(&walk);
        while (choice->chosen.cost >= best->cost)
            remove_least_useful(&walk);
        if (choice->uncovered_count == 0) {
            cover_assign(best, &choice->chosen, NULL);
            effort->work += best->count;
        }
        choice_stress_uncovered(choice);
    }
    choice_release(choice);
    free(walk.changed_at);
}
