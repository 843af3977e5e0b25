#include "record/allowance.h"

#include <stdlib.h>
#include <string.h>

bool allowance_take(Allowance *allowance, size_t size, Purpose purpose) {
    size_t limit = purpose == FOR_TREE ? allowance->cap - allowance->cap / 8 : allowance->cap;
    if (allowance->used > limit || size > limit - allowance->used)
        return false;
    allowance->used += size;
    return true;
}

void allowance_give_back(Allowance *allowance, size_t size) {
    allowance->used -= size;
}

void *allowance_grow(Allowance *allowance, void *memory, size_t old_size, size_t new_size, Purpose purpose) {
    if (new_size <= old_size || !allowance_take(allowance, new_size - old_size, purpose))
        return NULL;
    char *grown = realloc(memory, new_size);
    if (grown)
        memset(grown + old_size, 0, new_size - old_size);
    else
        allowance_give_back(allowance, new_size - old_size);
    return grown;
}

void allowance_free(Allowance *allowance, void *memory, size_t size) {
    free(memory);
    allowance_give_back(allowance, size);
}
