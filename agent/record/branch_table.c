#include "record/branch_table.h"

#include "base/hash.h"

#include <assert.h>

/* What malloc and a hash bucket add to an entry. */
enum { ENTRY_OVERHEAD = 32 };

/* A method's branches lie in one page. */
static bool place(BranchTable *table, BranchedMethod *added) {
    uint32_t first = table->last_id + 1, room = BRANCHES_PER_PAGE - first % BRANCHES_PER_PAGE;
    first += added->count > room ? room : 0;
    if (first / BRANCHES_PER_PAGE >= MOST_PAGES)
        return false;
    added->first_id = first;
    table->last_id = first + added->count - 1;
    return true;
}

static bool reserve(BranchTable *table, Allowance *allowance) {
    if (table->count < table->capacity)
        return true;
    uint32_t capacity = 2 * table->capacity + 256;
    BranchedMethod **by_id =
        allowance_grow(allowance, table->by_id, table->capacity * sizeof(BranchedMethod *),
                       capacity * sizeof(BranchedMethod *), FOR_BOOKKEEPING);
    if (!by_id)
        return false;
    table->by_id = by_id;
    table->capacity = capacity;
    return true;
}

const BranchedMethod *branch_table_intern(BranchTable *table, uint32_t method, Cursor encoded,
                                          const Implication *implications, uint32_t count,
                                          Allowance *allowance) {
    assert(count > 0 && count <= MOST_BRANCHES_PER_METHOD);
    uint64_t key = hash_bytes(encoded.at, encoded.left, hash_with(0, method));
    for (uint32_t i = 0; i < count; i++)
        key = hash_with(key, implications[i].implies);
    BranchedMethod *found;
    HASH_FIND(hh, table->by_key, &key, sizeof key, found);
    size_t size = sizeof *found + count * sizeof *found->implies + encoded.left;
    if (found || !reserve(table, allowance) ||
        !allowance_take(allowance, size + ENTRY_OVERHEAD, FOR_BOOKKEEPING) || !(found = malloc(size)))
        return found;
    *found = (BranchedMethod){.key = key, .method = method, .count = count};
    for (uint32_t i = 0; i < count; i++)
        found->implies[i] = implications[i].implies;
    found->encoded = cursor_over(memcpy(found->implies + count, encoded.at, encoded.left), encoded.left);
    if (place(table, found))
        HASH_ADD(hh, table->by_key, key, sizeof key, found);
    if (table_added(found))
        return table->by_id[table->count++] = found;
    free(found);
    return NULL;
}

BranchedMethod *branch_table_find(const BranchTable *table, uint32_t id) {
    uint32_t low = 0, high = table->count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        BranchedMethod *method = table->by_id[middle];
        if (id < method->first_id)
            high = middle;
        else if (id - method->first_id >= method->count)
            low = middle + 1;
        else
            return method;
    }
    return NULL;
}

void branch_table_release(BranchTable *table) {
    TABLE_FREE(table->by_key);
    free(table->by_id);
    *table = (BranchTable){0};
}
