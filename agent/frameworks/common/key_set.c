#include "frameworks/common/key_set.h"

#include "base/table.h"

typedef struct Key {
    UT_hash_handle hh;
    uint64_t number;
} Key;

static Key *lock_and_find(KeySet *set, uint64_t number) {
    Key *key;
    pthread_mutex_lock(&set->lock);
    HASH_FIND(hh, set->keys, &number, sizeof number, key);
    return key;
}

bool key_set_has(KeySet *set, uint64_t number) {
    bool held = lock_and_find(set, number) || set->overflowed;
    pthread_mutex_unlock(&set->lock);
    return held;
}

bool key_set_add(KeySet *set, uint64_t number) {
    bool held = lock_and_find(set, number) || set->overflowed;
    Key *key = held ? NULL : malloc(sizeof *key);
    if (key) {
        key->number = number;
        HASH_ADD(hh, set->keys, number, sizeof number, key);
    }
    if (!held && !(key && table_added(key))) {
        set->overflowed = true;
        free(key);
    }
    pthread_mutex_unlock(&set->lock);
    return held;
}

bool key_set_remove(KeySet *set, uint64_t number) {
    Key *key = lock_and_find(set, number);
    bool held = key || set->overflowed;
    if (key)
        HASH_DEL(set->keys, key);
    pthread_mutex_unlock(&set->lock);
    free(key);
    return held;
}

void key_set_release(KeySet *set) {
    TABLE_FREE(set->keys);
}
