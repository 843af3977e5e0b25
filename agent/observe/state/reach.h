#pragma once

/* The objects that can change among those that one object reaches, each with a hash of what it held.
 * Comparing them again needs no walk. They are held weakly, so the collector behaves as it does without the
 * agent. Callers hold the lock of the state. */

#include "observe/state/shapes.h"

/* In rising order of weight. */
typedef enum {
    DIFFERENCE_NONE,
    DIFFERENCE_SOFT, /* only behind a soft or weak reference */
    DIFFERENCE_UNKNOWN,
    DIFFERENCE_STRONG,
} Difference;

typedef struct Reached Reached;

/* Starts zeroed. */
typedef struct {
    Reached *objects; /* by identity */
    uint32_t count;
    uint32_t cost;     /* of comparing, as object_hash_cost counts */
    uint32_t steps;    /* that the walk took */
    Difference unseen; /* what may have happened past the walk's bound */
} Reach;

/* Replaces what it held. `start` may be NULL. */
void reach_take(JNIEnv *jni, Reach *reach, jobject start, bool follow_soft);
void reach_release(JNIEnv *jni, Reach *reach);

/* Appends the identity hash, a jint, of each object that differs. Leaves out `unseen`. */
Difference reach_compare(JNIEnv *jni, const Reach *reach, Buffer *identities);

bool reach_may_hold(const Reach *reach, jint identity);
