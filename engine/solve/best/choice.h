#pragma once

/* A changing choice of columns, with what each single change would gain, lose and cost. Greedy and local
 * searches are built on it. */

#include "solve/best/effort.h"
#include "solve/best/matrix.h"

typedef struct {
    int64_t weight;
    uint32_t cover_count;
    uint32_t owner; /* the xor of the chosen columns that hold it: the column itself, if there is one */
} RowState;

typedef struct {
    const Matrix *matrix;
    Effort *effort;
    Cover chosen;     /* in the order of their choice, until one is removed */
    uint32_t *places; /* of each column in `chosen`, or NONE */
    int64_t *scores;  /* chosen: the weight that it alone covers; otherwise the weight that it would add */
    RowState *rows;
    uint32_t *uncovered;
    uint32_t *uncovered_places;
    uint32_t uncovered_count;
    int64_t uncovered_weight;
    uint32_t *setup_users;
} Choice;

/* Nothing is chosen yet. Weights are positive; NULL gives each row 1. */
Choice choice_start(const Matrix *matrix, const int64_t *weights, Effort *effort);
void choice_add(Choice *choice, uint32_t column);
void choice_remove(Choice *choice, uint32_t column);

/* Makes the choice equal to `cover`, which must not be the choice's own. */
void choice_set(Choice *choice, const Cover *cover);

/* Adds 1 to the weight of each uncovered row. */
void choice_stress_uncovered(Choice *choice);
void choice_release(Choice *choice);

static inline bool choice_has(const Choice *choice, uint32_t column) {
    return choice->places[column] != NONE;
}

/* What adding the column would cost, or removing it would save. */
static inline int64_t choice_price(const Choice *choice, uint32_t column) {
    const Matrix *matrix = choice->matrix;
    int64_t price = matrix->costs[column];
    if (matrix->setup_count == 0)
        return price;
    FOR_EACH_SETUP (setup, matrix, column) {
        if (choice->setup_users[setup] > (uint32_t)choice_has(choice, column))
            break;
        price += matrix->setups[setup].cost;
    }
    return price;
}

/* Score for the price; a free column beats any other. */
static inline double choice_merit(const Choice *choice, uint32_t column) {
    return (double)choice->scores[column] / ((double)choice_price(choice, column) + 1e-20);
}
