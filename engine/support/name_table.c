#include "support/name_table.h"

#include "base/hash.h"
#include "support/memory.h"

#include <stdlib.h>

/* Open addressing over packed names: a matrix has millions, too many for a handle or a malloc each. */
struct NameSlot {
    uint32_t hash;
    uint32_t index_plus_one;
};

/* Each name is its length as a uint32_t, its bytes and a terminator. */
struct NameChunk {
    struct NameChunk *previous;
    size_t used, size;
    char bytes[];
};

enum { CHUNK_SIZE = 65536, FIRST_SLOT_COUNT = 16, BATCH = 32 };

static Text stored_name(const NameTable *table, uint32_t index) {
    uint32_t length;
    memcpy(&length, table->names[index] - sizeof length, sizeof length);
    return (Text){table->names[index], length};
}

static char *store(NameTable *table, Text name) {
    uint32_t length = (uint32_t)name.length;
    size_t needed = sizeof length + name.length + 1;
    if (!table->chunk || table->chunk->size - table->chunk->used < needed) {
        size_t size = needed > CHUNK_SIZE ? needed : CHUNK_SIZE;
        struct NameChunk *chunk = reallocate(NULL, 1, sizeof *chunk + size);
        *chunk = (struct NameChunk){table->chunk, 0, size};
        table->chunk = chunk;
    }
    char *stored = table->chunk->bytes + table->chunk->used + sizeof length;
    table->chunk->used += needed;
    memcpy(stored - sizeof length, &length, sizeof length);
    if (length)
        memcpy(stored, name.chars, length);
    stored[length] = '\0';
    return stored;
}

static struct NameSlot *slot_for(const NameTable *table, Text name, uint32_t hash) {
    for (size_t at = hash;; at++) {
        struct NameSlot *slot = &table->slots[at & (table->slot_count - 1)];
        if (!slot->index_plus_one ||
            (slot->hash == hash && text_equal(stored_name(table, slot->index_plus_one - 1), name)))
            return slot;
    }
}

static void grow(NameTable *table) {
    size_t count = table->slot_count ? table->slot_count * 2 : FIRST_SLOT_COUNT;
    struct NameSlot *slots = allocate_slots(count, sizeof *slots);
    for (size_t i = 0; i < table->slot_count; i++) {
        if (!table->slots[i].index_plus_one)
            continue;
        size_t at = table->slots[i].hash & (count - 1);
        while (slots[at].index_plus_one)
            at = (at + 1) & (count - 1);
        slots[at] = table->slots[i];
    }
    free(table->slots);
    table->slots = slots;
    table->slot_count = count;
}

static uint32_t add_hashed(NameTable *table, Text name, uint32_t hash) {
    if (table->count >= table->slot_count / 4 * 3)
        grow(table);
    struct NameSlot *slot = slot_for(table, name, hash);
    if (!slot->index_plus_one) {
        RESERVE(table->names, table->name_capacity, (size_t)table->count + 1);
        table->names[table->count] = store(table, name);
        *slot = (struct NameSlot){hash, ++table->count};
    }
    return slot->index_plus_one - 1;
}

uint32_t name_table_add(NameTable *table, Text name) {
    return add_hashed(table, name, (uint32_t)hash_text(name, 0));
}

/* A look-up waits for three loads in a row: the slot, the name's address and its bytes. */
static void prefetch_all(const NameTable *table, const uint32_t *hashes, size_t count) {
    size_t mask = table->slot_count - 1;
    uint32_t likely[BATCH];
    for (size_t i = 0; i < count; i++)
        __builtin_prefetch(&table->slots[hashes[i] & mask]);
    for (size_t i = 0; i < count; i++) {
        size_t at = hashes[i] & mask;
        while (table->slots[at].index_plus_one && table->slots[at].hash != hashes[i])
            at = (at + 1) & mask;
        likely[i] = table->slots[at].index_plus_one ? table->slots[at].index_plus_one - 1 : 0;
        __builtin_prefetch(&table->names[likely[i]]);
    }
    for (size_t i = 0; i < count; i++)
        __builtin_prefetch(table->names[likely[i]]);
}

void name_table_add_all(NameTable *table, const Text *names, size_t count, uint32_t *indexes) {
    for (size_t start = 0; start < count; start += BATCH) {
        size_t size = count - start < BATCH ? count - start : BATCH;
        uint32_t hashes[BATCH];
        for (size_t i = 0; i < size; i++)
            hashes[i] = (uint32_t)hash_text(names[start + i], 0);
        if (table->count > 0)
            prefetch_all(table, hashes, size);
        for (size_t i = 0; i < size; i++)
            indexes[start + i] = add_hashed(table, names[start + i], hashes[i]);
    }
}

uint32_t name_table_find(const NameTable *table, Text name) {
    if (table->count == 0)
        return NAME_NOT_FOUND;
    const struct NameSlot *slot = slot_for(table, name, (uint32_t)hash_text(name, 0));
    return slot->index_plus_one ? slot->index_plus_one - 1 : NAME_NOT_FOUND;
}

NameTable name_table_extend(const NameTable *base) {
    return (NameTable){.count = base->count,
                       .slots = copy_array(base->slots, base->slot_count, sizeof *base->slots),
                       .slot_count = base->slot_count,
                       .names = copy_array((void *)base->names, base->count, sizeof *base->names),
                       .name_capacity = base->count};
}

const char *name_table_name(const NameTable *table, uint32_t index) {
    return table->names[index];
}

void name_table_release(NameTable *table) {
    while (table->chunk) {
        struct NameChunk *previous = table->chunk->previous;
        free(table->chunk);
        table->chunk = previous;
    }
    free(table->slots);
    free(table->names);
    *table = (NameTable){0};
}
