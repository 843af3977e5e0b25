#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define ID_NOT_FOUND UINT32_MAX

/* From any ids to numbers below ID_NOT_FOUND. Starts zeroed. */
typedef struct {
    struct IdMapSlot *slots;
    uint32_t count;
    unsigned slot_bits;
} IdMap;

/* False if the id has a value already, which then stays. */
bool id_map_add(IdMap *map, uint32_t id, uint32_t value);
uint32_t id_map_find(const IdMap *map, uint32_t id);
void id_map_release(IdMap *map);
