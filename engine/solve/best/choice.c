#include "solve/best/choice.h"

#include "support/memory.h"

#include <stdlib.h>

Choice choice_start(const Matrix *matrix, const int64_t *weights, Effort *effort) {
    Choice choice = {.matrix = matrix,
                     .effort = effort,
                     .places = NEW_ARRAY(uint32_t, matrix->columns.count),
                     .scores = NEW_ARRAY(int64_t, matrix->columns.count),
                     .rows = NEW_ARRAY(RowState, matrix->rows.count),
                     .uncovered = NEW_ARRAY(uint32_t, matrix->rows.count),
                     .uncovered_places = NEW_ARRAY(uint32_t, matrix->rows.count),
                     .uncovered_count = matrix->rows.count,
                     .setup_users = NEW_ARRAY(uint32_t, matrix->setup_count)};
    for (uint32_t row = 0; row < matrix->rows.count; row++) {
        choice.rows[row].weight = weights ? weights[row] : 1;
        choice.uncovered_weight += choice.rows[row].weight;
        choice.uncovered[row] = choice.uncovered_places[row] = row;
    }
    for (uint32_t column = 0; column < matrix->columns.count; column++) {
        choice.places[column] = NONE;
        FOR_EACH_ID (row, &matrix->columns, column)
            choice.scores[column] += weights ? weights[*row] : 1;
    }
    effort->work += matrix_entries(matrix);
    return choice;
}

static void add_to_scores(Choice *choice, uint32_t row, int64_t change) {
    int64_t *scores = choice->scores;
    FOR_EACH_ID (column, &choice->matrix->rows, row)
        scores[*column] += change;
    choice->uncovered_weight += change;
    choice->effort->work += 4 + list_size(&choice->matrix->rows, row);
}

static void mark_covered(Choice *choice, uint32_t row) {
    uint32_t last = choice->uncovered[--choice->uncovered_count];
    choice->uncovered_places[last] = choice->uncovered_places[row];
    choice->uncovered[choice->uncovered_places[row]] = last;
    add_to_scores(choice, row, -choice->rows[row].weight);
}

static void mark_uncovered(Choice *choice, uint32_t row) {
    choice->uncovered_places[row] = choice->uncovered_count;
    choice->uncovered[choice->uncovered_count++] = row;
    add_to_scores(choice, row, choice->rows[row].weight);
}

void choice_add(Choice *choice, uint32_t column) {
    const Matrix *matrix = choice->matrix;
    int64_t gain = choice->scores[column];
    choice->chosen.cost += choice_price(choice, column);
    choice->places[column] = choice->chosen.count;
    cover_append(&choice->chosen, column);
    FOR_EACH_SETUP (setup, matrix, column)
        choice->setup_users[setup]++;
    FOR_EACH_ID (id, &matrix->columns, column) {
        RowState *row = &choice->rows[*id];
        if (row->cover_count == 0)
            mark_covered(choice, *id);
        else if (row->cover_count == 1)
            choice->scores[row->owner] -= row->weight;
        row->cover_count++;
        row->owner ^= column;
    }
    choice->scores[column] = gain;
    choice->effort->work += 8 + 2 * (uint64_t)list_size(&matrix->columns, column);
}

void choice_remove(Choice *choice, uint32_t column) {
    const Matrix *matrix = choice->matrix;
    int64_t loss = choice->scores[column];
    choice->chosen.cost -= choice_price(choice, column);
    uint32_t last = choice->chosen.columns[--choice->chosen.count];
    choice->chosen.columns[choice->places[column]] = last;
    choice->places[last] = choice->places[column];
    choice->places[column] = NONE;
    FOR_EACH_SETUP (setup, matrix, column)
        choice->setup_users[setup]--;
    FOR_EACH_ID (id, &matrix->columns, column) {
        RowState *row = &choice->rows[*id];
        row->cover_count--;
        row->owner ^= column;
        if (row->cover_count == 0)
            mark_uncovered(choice, *id);
        else if (row->cover_count == 1)
            choice->scores[row->owner] += row->weight;
    }
    choice->scores[column] = loss;
    choice->effort->work += 8 + 2 * (uint64_t)list_size(&matrix->columns, column);
}

void choice_set(Choice *choice, const Cover *cover) {
    bool *wanted = NEW_ARRAY(bool, choice->matrix->columns.count);
    for (uint32_t i = 0; i < cover->count; i++) {
        wanted[cover->columns[i]] = true;
        if (!choice_has(choice, cover->columns[i]))
            choice_add(choice, cover->columns[i]);
    }
    for (uint32_t i = choice->chosen.count; i-- > 0;)
        if (!wanted[choice->chosen.columns[i]])
            choice_remove(choice, choice->chosen.columns[i]);
    choice->effort->work += 2 * (uint64_t)cover->count;
    free(wanted);
}

void choice_stress_uncovered(Choice *choice) {
    for (uint32_t i = 0; i < choice->uncovered_count; i++) {
        choice->rows[choice->uncovered[i]].weight++;
        add_to_scores(choice, choice->uncovered[i], 1);
    }
}

void choice_release(Choice *choice) {
    cover_release(&choice->chosen);
    free(choice->places);
    free(choice->scores);
    free(choice->rows);
    free(choice->uncovered);
    free(choice->uncovered_places);
    free(choice->setup_users);
}
