#include "support/id_set.h"

#include "support/memory.h"

#include <stdlib.h>
#include <string.h>

enum { INSERTION_SORT_MOST = 48 };

static void insertion_sort(uint32_t *ids, size_t count) {
    for (size_t i = 1; i < count; i++) {
        uint32_t id = ids[i];
        size_t at = i;
        for (; at > 0 && ids[at - 1] > id; at--)
            ids[at] = ids[at - 1];
        ids[at] = id;
    }
}

/* Loading a large suite is mostly sorting, and qsort takes several times as long. */
static void radix_sort(uint32_t *ids, size_t count) {
    uint32_t varying = 0;
    for (size_t i = 0; i < count; i++)
        varying |= ids[i] ^ ids[0];
    uint32_t *spare = reallocate(NULL, count, sizeof *spare);
    for (unsigned shift = 0; shift < 32; shift += 8) {
        if ((varying >> shift & 0xff) == 0)
            continue;
        size_t starts[257] = {0};
        for (size_t i = 0; i < count; i++)
            starts[(ids[i] >> shift & 0xff) + 1]++;
        for (size_t digit = 1; digit < 256; digit++)
            starts[digit] += starts[digit - 1];
        for (size_t i = 0; i < count; i++)
            spare[starts[ids[i] >> shift & 0xff]++] = ids[i];
        memcpy(ids, spare, count * sizeof *ids);
    }
    free(spare);
}

uint32_t ids_sort_unique(uint32_t *ids, size_t count) {
    size_t ascending = 1;
    while (ascending < count && ids[ascending - 1] < ids[ascending])
        ascending++;
    if (ascending >= count)
        return (uint32_t)count;
    if (count <= INSERTION_SORT_MOST)
        insertion_sort(ids, count);
    else
        radix_sort(ids, count);
    uint32_t kept = 1;
    for (size_t i = 1; i < count; i++)
        if (ids[i] != ids[kept - 1])
            ids[kept++] = ids[i];
    return kept;
}

static IdSet trimmed(uint32_t *ids, uint32_t count) {
    if (count)
        return (IdSet){reallocate(ids, count, sizeof *ids), count};
    free(ids);
    return (IdSet){0};
}

IdSet id_set_of(const uint32_t *ids, size_t count) {
    if (count == 0)
        return (IdSet){0};
    uint32_t *copy = copy_array(ids, count, sizeof *ids);
    return trimmed(copy, ids_sort_unique(copy, count));
}

IdSet id_set_copy(IdSet set) {
    return id_set_of(set.ids, set.count);
}

void id_set_release(IdSet *set) {
    free(set->ids);
    *set = (IdSet){0};
}

bool id_set_has(IdSet set, uint32_t id) {
    uint32_t low = 0, high = set.count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (set.ids[middle] < id)
            low = middle + 1;
        else
            high = middle;
    }
    return low < set.count && set.ids[low] == id;
}

bool id_set_equal(IdSet a, IdSet b) {
    return a.count == b.count && (a.count == 0 || memcmp(a.ids, b.ids, a.count * sizeof *a.ids) == 0);
}

uint32_t id_set_count_common(IdSet a, IdSet b) {
    uint32_t common = 0;
    for (uint32_t i = 0, j = 0; i < a.count && j < b.count;) {
        uint32_t x = a.ids[i], y = b.ids[j];
        common += x == y;
        i += x <= y;
        j += y <= x;
    }
    return common;
}

bool id_set_includes(IdSet whole, IdSet part) {
    return part.count <= whole.count && id_set_count_common(whole, part) == part.count;
}

enum { ONLY_A = 1, ONLY_B = 2, BOTH = 4 };

static IdSet merge(IdSet a, IdSet b, unsigned wanted) {
    uint32_t *ids = reallocate(NULL, (size_t)a.count + (wanted & ONLY_B ? b.count : 0), sizeof *ids);
    uint32_t count = 0, i = 0, j = 0;
    while (i < a.count && j < b.count) {
        uint32_t x = a.ids[i], y = b.ids[j];
        if (wanted & (x < y ? ONLY_A : y < x ? ONLY_B : BOTH))
            ids[count++] = x < y ? x : y;
        i += x <= y;
        j += y <= x;
    }
    while (wanted & ONLY_A && i < a.count)
        ids[count++] = a.ids[i++];
    while (wanted & ONLY_B && j < b.count)
        ids[count++] = b.ids[j++];
    return trimmed(ids, count);
}

IdSet id_set_union(IdSet a, IdSet b) {
    return merge(a, b, ONLY_A | ONLY_B | BOTH);
}

IdSet id_set_intersection(IdSet a, IdSet b) {
    return merge(a, b, BOTH);
}

IdSet id_set_difference(IdSet a, IdSet b) {
    return merge(a, b, ONLY_A);
}

void id_set_add_all(IdSet *set, IdSet other) {
    IdSet united = id_set_union(*set, other);
    free(set->ids);
    *set = united;
}

void id_set_retain(IdSet *set, IdSet other) {
    IdSet common = id_set_intersection(*set, other);
    free(set->ids);
    *set = common;
}

void id_list_push(IdList *list, uint32_t id) {
    if (list->count == list->capacity)
        RESERVE(list->ids, list->capacity, list->count + 1);
    list->ids[list->count++] = id;
}

bool id_list_has(const IdList *list, uint32_t id) {
    for (size_t i = 0; i < list->count; i++)
        if (list->ids[i] == id)
            return true;
    return false;
}

void id_list_release(IdList *list) {
    free(list->ids);
    *list = (IdList){0};
}

IdSet id_list_take_set(IdList *list) {
    IdSet set = id_set_of(list->ids, ids_sort_unique(list->ids, list->count));
    list->count = 0;
    return set;
}
