#pragma once

/* The queue of a lazy greedy pass, whose keys may be stale: they are checked as they come up. */

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    double key;
    uint32_t id;
} HeapEntry;

/* Starts zeroed; the holder frees `items`. */
typedef struct {
    HeapEntry *items;
    size_t count, capacity;
} Heap;

/* The highest key is on top, then the lowest id. */
static inline bool heap_precedes(HeapEntry a, HeapEntry b) {
    return a.key > b.key || (a.key == b.key && a.id < b.id);
}

void heap_push(Heap *heap, HeapEntry entry);
HeapEntry heap_pop(Heap *heap);
