#include "support/id_map.h"

#include "support/memory.h"

#include <stdlib.h>

struct IdMapSlot {
    uint32_t id, value_plus_one;
};

enum { FIRST_SLOT_BITS = 6 };

static size_t slot_count(const IdMap *map) {
    return map->slots ? (size_t)1 << map->slot_bits : 0;
}

static struct IdMapSlot *slot_for(const IdMap *map, uint32_t id) {
    for (size_t at = id * UINT64_C(0x9e3779b97f4a7c15) >> (64 - map->slot_bits);; at++) {
        struct IdMapSlot *slot = &map->slots[at & (slot_count(map) - 1)];
        if (!slot->value_plus_one || slot->id == id)
            return slot;
    }
}

static void grow(IdMap *map) {
    IdMap old = *map;
    map->slot_bits = old.slots ? old.slot_bits + 1 : FIRST_SLOT_BITS;
    map->slots = allocate_slots((size_t)1 << map->slot_bits, sizeof *map->slots);
    for (size_t i = 0; i < slot_count(&old); i++)
        if (old.slots[i].value_plus_one)
            *slot_for(map, old.slots[i].id) = old.slots[i];
    free(old.slots);
}

bool id_map_add(IdMap *map, uint32_t id, uint32_t value) {
    if (map->count >= slot_count(map) / 2)
        grow(map);
    struct IdMapSlot *slot = slot_for(map, id);
    if (slot->value_plus_one)
        return false;
    *slot = (struct IdMapSlot){id, value + 1};
    map->count++;
    return true;
}

uint32_t id_map_find(const IdMap *map, uint32_t id) {
    return map->slots ? slot_for(map, id)->value_plus_one - 1 : ID_NOT_FOUND;
}

void id_map_release(IdMap *map) {
    free(map->slots);
    *map = (IdMap){0};
}
