#pragma once

/* Numbers or pointers by 64-bit keys, under the `memory=` cap. Starts zeroed, and the caller locks it. */

#include <stdbool.h>
#include <stdint.h>

typedef struct WordMapEntry WordMapEntry;

typedef struct {
    WordMapEntry *entries;
} WordMap;

/* Gives 0 for a key that is not there. */
uint64_t word_map_get(const WordMap *map, uint64_t key);

/* False if there is no memory. */
bool word_map_put(WordMap *map, uint64_t key, uint64_t value);

static inline void *word_map_pointer(const WordMap *map, uint64_t key) {
    return (void *)(uintptr_t)word_map_get(map, key); /* NOLINT(performance-no-int-to-ptr) */
}
