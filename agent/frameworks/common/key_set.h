#pragma once

/* A set of numbers that threads share, for the life of the JVM. Once memory has run out it holds every
 * number, so ask it only what is safe to answer with yes. */

#include <pthread.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct {
    pthread_mutex_t lock;
    struct Key *keys;
    bool overflowed;
} KeySet;

#define EMPTY_KEY_SET                                                                                        \
    { .lock = PTHREAD_MUTEX_INITIALIZER }

/* Each tells whether the set held the number. */
bool key_set_has(KeySet *set, uint64_t number);
bool key_set_add(KeySet *set, uint64_t number);
bool key_set_remove(KeySet *set, uint64_t number);

/* For a set that no other thread uses. */
void key_set_release(KeySet *set);
