#include "observe/common/word_map.h"

#include "base/table.h"
#include "observe/common/watch.h"

struct WordMapEntry {
    UT_hash_handle hh;
    uint64_t key;
    uint64_t value;
};

static unsigned spread(uint64_t key) {
    return (unsigned)(key * UINT64_C(0x9e3779b97f4a7c15) >> 32);
}

static WordMapEntry *find(const WordMap *map, uint64_t key) {
    WordMapEntry *entry;
    HASH_FIND_BYHASHVALUE(hh, map->entries, &key, sizeof key, spread(key), entry);
    return entry;
}

uint64_t word_map_get(const WordMap *map, uint64_t key) {
    const WordMapEntry *entry = find(map, key);
    return entry ? entry->value : 0;
}

bool word_map_put(WordMap *map, uint64_t key, uint64_t value) {
    WordMapEntry *entry = find(map, key);
    if (!entry) {
        if (!(entry = watch_allocate(sizeof *entry)))
            return false;
        entry->key = key;
        HASH_ADD_BYHASHVALUE(hh, map->entries, key, sizeof key, spread(key), entry);
        if (!table_added(entry)) {
            watch_free(entry, sizeof *entry);
            return false;
        }
    }
    entry->value = value;
    return true;
}
