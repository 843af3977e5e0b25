#include "record/budget.h"

#include <stdlib.h>
#include <string.h>

bool budget_take(Budget *budget, size_t size, Purpose purpose) {
    size_t limit = purpose == FOR_TREE ? budget->cap - budget->cap / 8 : budget->cap;
    if (budget->used > limit || size > limit - budget->used)
        return false;
    budget->used += size;
    return true;
}

void budget_give_back(Budget *budget, size_t size) {
    budget->used -= size;
}

void *budget_grow(Budget *budget, void *memory, size_t old_size, size_t new_size, Purpose purpose) {
    if (new_size <= old_size || !budget_take(budget, new_size - old_size, purpose))
        return NULL;
    char *grown = realloc(memory, new_size);
    if (grown)
        memset(grown + old_size, 0, new_size - old_size);
    else
        budget_give_back(budget, new_size - old_size);
    return grown;
}

void budget_free(Budget *budget, void *memory, size_t size) {
    free(memory);
    budget_give_back(budget, size);
}
