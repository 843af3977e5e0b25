#pragma once

/* Keeps the recorder's memory under the `memory=` cap. */

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    size_t used;
    size_t cap;
} Budget;

/* The tree may not use the last eighth, so that a full tree still leaves room for later classes and tests. */
typedef enum { FOR_TREE, FOR_BOOKKEEPING } Purpose;

bool budget_take(Budget *budget, size_t size, Purpose purpose);
void budget_give_back(Budget *budget, size_t size);

/* Like realloc, with the new part zeroed. On failure it gives NULL and `memory` stays as it was. */
void *budget_grow(Budget *budget, void *memory, size_t old_size, size_t new_size, Purpose purpose);
void budget_free(Budget *budget, void *memory, size_t size);
