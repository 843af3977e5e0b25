#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Strictly ascending ids, owned by the holder. Every function that returns one gives a new set. */
typedef struct {
    uint32_t *ids;
    uint32_t count;
} IdSet;

/* Sorts in place and drops repeats; returns how many are left. */
uint32_t ids_sort_unique(uint32_t *ids, size_t count);

/* From ids in any order, with repeats. */
IdSet id_set_of(const uint32_t *ids, size_t count);
IdSet id_set_copy(IdSet set);
void id_set_release(IdSet *set);

bool id_set_has(IdSet set, uint32_t id);
bool id_set_equal(IdSet a, IdSet b);
bool id_set_includes(IdSet whole, IdSet part);
uint32_t id_set_count_common(IdSet a, IdSet b);

IdSet id_set_union(IdSet a, IdSet b);
IdSet id_set_intersection(IdSet a, IdSet b);
IdSet id_set_difference(IdSet a, IdSet b);

/* The same, replacing `set`. */
void id_set_add_all(IdSet *set, IdSet other);
void id_set_retain(IdSet *set, IdSet other);

/* Ids being gathered, in any order; starts zeroed. */
typedef struct {
    uint32_t *ids;
    size_t count, capacity;
} IdList;

void id_list_push(IdList *list, uint32_t id);
bool id_list_has(const IdList *list, uint32_t id);
void id_list_release(IdList *list);

/* Empties the list into a set, and keeps its memory for the next one. */
IdSet id_list_take_set(IdList *list);
