#pragma once

/* Keeps the recorder's memory under the `memory=` cap. */

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    size_t used;
    size_t cap;
} Allowance;

/* The tree may not use the last eighth, so that a full tree still leaves room for later classes and tests. */
typedef enum { FOR_TREE, FOR_BOOKKEEPING } Purpose;

bool allowance_take(Allowance *allowance, size_t size, Purpose purpose);
void allowance_give_back(Allowance *allowance, size_t size);

/* Like realloc, with the new part zeroed. On failure it gives NULL and `memory` stays as it was. */
void *allowance_grow(Allowance *allowance, void *memory, size_t old_size, size_t new_size, Purpose purpose);
void allowance_free(Allowance *allowance, void *memory, size_t size);
