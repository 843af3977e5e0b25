#include "record/pair_table.h"

enum { FIRST_SIZE = 1024, MOST_PAIRS = 1 << 30 };

static uint32_t hash_of(NodeEntry pair) {
    uint64_t mixed = ((uint64_t)pair.method << 32 | pair.parent) * UINT64_C(0x9e3779b97f4a7c15);
    return (uint32_t)((mixed ^ mixed >> 32) * UINT64_C(0xbf58476d1ce4e5b9) >> 32);
}

/* A slot has the hash in the bits that no id needs, since each look at a pair is likely to miss the cache. */
uint32_t pair_table_find(const PairTable *table, NodeEntry pair) {
    if (table->count == 0)
        return 0;
    uint32_t hash = hash_of(pair), mask = table->slot_count - 1;
    for (uint32_t slot = hash & mask; table->slots[slot]; slot = (slot + 1) & mask) {
        uint32_t id = table->slots[slot] ^ (hash & ~mask);
        if (id <= mask && table->pairs[id].parent == pair.parent && table->pairs[id].method == pair.method)
            return id;
    }
    return 0;
}

static void place(PairTable *table, uint32_t id) {
    uint32_t hash = hash_of(table->pairs[id]), mask = table->slot_count - 1, slot = hash & mask;
    while (table->slots[slot])
        slot = (slot + 1) & mask;
    table->slots[slot] = (hash & ~mask) | id;
}

/* In place, from the pairs, so that the old and the new slots never take memory together. */
static bool grow_slots(PairTable *table, Allowance *allowance) {
    uint32_t count = table->slot_count ? 2 * table->slot_count : FIRST_SIZE;
    uint32_t *slots = allowance_grow(allowance, table->slots, table->slot_count * sizeof *slots,
                                     count * sizeof *slots, FOR_TREE);
    if (!slots)
        return false;
    memset(slots, 0, table->slot_count * sizeof *slots);
    table->slots = slots;
    table->slot_count = count;
    for (uint32_t id = 1; id <= table->count; id++)
        place(table, id);
    return true;
}

static bool grow_pairs(PairTable *table, Allowance *allowance) {
    uint32_t capacity = table->capacity + table->capacity / 4 + FIRST_SIZE;
    NodeEntry *pairs = allowance_grow(allowance, table->pairs, table->capacity * sizeof *pairs,
                                      capacity * sizeof *pairs, FOR_TREE);
    if (!pairs)
        return false;
    table->pairs = pairs;
    table->capacity = capacity;
    return true;
}

uint32_t pair_table_add(PairTable *table, NodeEntry pair, Allowance *allowance) {
    if (table->count >= MOST_PAIRS || (table->count + 1 >= table->capacity && !grow_pairs(table, allowance)))
        return 0;
    if (table->count >= table->slot_count / 4 * 3 && !grow_slots(table, allowance))
        return 0;
    table->pairs[++table->count] = pair;
    place(table, table->count);
    return table->count;
}

void pair_table_release(PairTable *table, Allowance *allowance) {
    allowance_free(allowance, table->pairs, table->capacity * sizeof *table->pairs);
    allowance_free(allowance, table->slots, table->slot_count * sizeof *table->slots);
    *table = (PairTable){0};
}
