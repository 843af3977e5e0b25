#include "observe/state/reach.h"

#include "jvm/java_arrays.h"
#include "observe/state/object_hash.h"

#include <stdlib.h>

/* A step is one reference that is followed. The bounds keep one walk to about 20 ms. */
enum { MOST_STEPS = 1 << 16, MOST_OBJECTS = 1 << 15, MOST_COST = 1 << 18, FIRST_SLOTS = 64 };

struct Reached {
    jweak object;
    const Shape *shape;
    uint64_t hash;
    jint identity;
    bool is_soft;
};

/* Breadth first, so that a walk that meets its bound has seen what lies nearest. */
typedef struct {
    JNIEnv *jni;
    Buffer queue;    /* of Reached */
    uint32_t *slots; /* each 0, or a place in the queue from 1 */
    uint32_t slot_count;
    uint32_t steps, cost;
    bool is_soft;
} Walk;

static uint32_t queued(const Walk *walk) {
    return (uint32_t)(walk->queue.length / sizeof(Reached));
}

static Reached *queue_of(const Walk *walk) {
    return (Reached *)(void *)walk->queue.bytes;
}

/* The slot that holds the object, or the free one where it would go. */
static uint32_t *slot_for(const Walk *walk, jint identity, jobject object) {
    for (uint32_t at = (uint32_t)identity;; at++) {
        uint32_t *slot = &walk->slots[at & (walk->slot_count - 1)];
        const Reached *there = *slot ? &queue_of(walk)[*slot - 1] : NULL;
        if (!there || (object && there->identity == identity &&
                       (*walk->jni)->IsSameObject(walk->jni, there->object, object)))
            return slot;
    }
}

static bool make_room(Walk *walk) {
    if (2 * queued(walk) < walk->slot_count)
        return true;
    uint32_t count = walk->slot_count ? 4 * walk->slot_count : FIRST_SLOTS;
    uint32_t *slots = queued(walk) < MOST_OBJECTS ? calloc(count, sizeof *slots) : NULL;
    if (!slots)
        return false;
    free(walk->slots);
    walk->slots = slots;
    walk->slot_count = count;
    for (uint32_t i = 0; i < queued(walk); i++)
        *slot_for(walk, queue_of(walk)[i].identity, NULL) = i + 1;
    return true;
}

static bool enqueue(Walk *walk, jobject object) {
    JNIEnv *jni = walk->jni;
    Reached reached = {.shape = shape_of(jni, object), .is_soft = walk->is_soft};
    if (reached.shape && reached.shape->kind == SHAPE_OPAQUE)
        return true;
    if (!reached.shape || !make_room(walk) ||
        (*agent.jvmti)->GetObjectHashCode(agent.jvmti, object, &reached.identity) != JVMTI_ERROR_NONE)
        return false;
    uint32_t *slot = slot_for(walk, reached.identity, object);
    if (*slot)
        return true;
    if (reached.shape->may_change) {
        walk->cost += object_hash_cost(jni, object, reached.shape);
        if (walk->cost > MOST_COST || !object_hash(jni, object, reached.shape, &reached.hash))
            return false;
    }
    if (!(reached.object = (*jni)->NewWeakGlobalRef(jni, object))) {
        java_threw(jni);
        return false;
    }
    buffer_append(&walk->queue, &reached, sizeof reached);
    if (walk->queue.failed)
        (*jni)->DeleteWeakGlobalRef(jni, reached.object);
    *slot = queued(walk);
    return !walk->queue.failed;
}

/* Takes NULL, and forgets the object. */
static bool step_to(Walk *walk, jobject object) {
    bool taken = !object || (++walk->steps < MOST_STEPS && enqueue(walk, object));
    java_forget(walk->jni, object);
    return taken;
}

/* Queues and tables are mostly empty, and a check of each element would double their cost. */
static bool follow_elements(Walk *walk, jobjectArray array) {
    JNIEnv *jni = walk->jni;
    bool going = true;
    for (jsize i = 0, length = java_length(jni, array); going && i < length; i++)
        going = step_to(walk, (*jni)->GetObjectArrayElement(jni, array, i));
    return !java_threw(jni) && going;
}

static bool follow_strong_references(Walk *walk, jobject object, const Reached *reached) {
    JNIEnv *jni = walk->jni;
    const Shape *shape = reached->shape;
    if (shape->kind == SHAPE_OBJECT_ARRAY)
        return reached->hash == HASH_OF_NULLS || follow_elements(walk, object);
    bool going = shape->kind != SHAPE_THREAD_LOCAL || step_to(walk, thread_local_value(jni, object));
    for (uint32_t i = 0; going && i < shape->field_count; i++)
        if (shape->fields[i].type == 'L')
            going = step_to(walk, (*jni)->GetObjectField(jni, object, shape->fields[i].id));
    return going;
}

/* The second pass adds the referents, and all that only they reach. */
static bool pass_over_queue(Walk *walk) {
    JNIEnv *jni = walk->jni;
    bool going = true;
    for (uint32_t i = 0; going && i < queued(walk); i++) {
        Reached at = queue_of(walk)[i];
        bool wants_strong = at.is_soft == walk->is_soft, wants_referent = walk->is_soft && at.shape->referent;
        jobject object = wants_strong || wants_referent ? (*jni)->NewLocalRef(jni, at.object) : NULL;
        if (object && wants_strong)
            going = follow_strong_references(walk, object, &at);
        if (object && wants_referent && going)
            going = step_to(walk, (*jni)->GetObjectField(jni, object, at.shape->referent));
        java_forget(jni, object);
    }
    return going;
}

static int compare_identities(const void *left, const void *right) {
    jint a = ((const Reached *)left)->identity, b = ((const Reached *)right)->identity;
    return (a > b) - (a < b);
}

static void keep_what_may_change(const Walk *walk, Reach *reach) {
    Reached *queue = queue_of(walk);
    uint32_t wanted = 0;
    for (uint32_t i = 0; i < queued(walk) && reach->unseen != DIFFERENCE_UNKNOWN; i++)
        wanted += queue[i].shape->may_change;
    if (wanted > 0 && !(reach->objects = watch_allocate(wanted * sizeof *reach->objects)))
        reach->unseen = DIFFERENCE_UNKNOWN;
    for (uint32_t i = 0; i < queued(walk); i++) {
        if (reach->objects && queue[i].shape->may_change)
            reach->objects[reach->count++] = queue[i];
        else
            (*walk->jni)->DeleteWeakGlobalRef(walk->jni, queue[i].object);
    }
    if (reach->objects) {
        qsort(reach->objects, reach->count, sizeof *reach->objects, compare_identities);
        reach->cost = walk->cost;
    }
}

void reach_take(JNIEnv *jni, Reach *reach, jobject start, bool follow_soft) {
    reach_release(jni, reach);
    Walk walk = {.jni = jni};
    if (start && !(enqueue(&walk, start) && pass_over_queue(&walk)))
        reach->unseen = DIFFERENCE_UNKNOWN;
    walk.is_soft = true;
    if (!reach->unseen && !(follow_soft && pass_over_queue(&walk)))
        reach->unseen = DIFFERENCE_SOFT;
    reach->steps = walk.steps;
    keep_what_may_change(&walk, reach);
    buffer_release(&walk.queue);
    free(walk.slots);
}

void reach_release(JNIEnv *jni, Reach *reach) {
    for (uint32_t i = 0; i < reach->count; i++)
        (*jni)->DeleteWeakGlobalRef(jni, reach->objects[i].object);
    watch_free(reach->objects, reach->count * sizeof *reach->objects);
    *reach = (Reach){0};
}

/* A pool for each thread is a thread-local with a soft reference, which its first user makes. */
static bool holds_only_a_reference(JNIEnv *jni, jobject object, const Shape *shape) {
    jobject value = shape->kind == SHAPE_THREAD_LOCAL ? thread_local_value(jni, object) : NULL;
    const Shape *held = value ? shape_of(jni, value) : NULL;
    java_forget(jni, value);
    return held && held->kind == SHAPE_REFERENCE;
}

static Difference compare_object(JNIEnv *jni, const Reached *reached) {
    /* One that was held strongly goes only when its holder changes, and that shows. */
    jobject object = (*jni)->NewLocalRef(jni, reached->object);
    uint64_t hash = reached->hash;
    Difference difference = DIFFERENCE_NONE;
    if (!object)
        difference = reached->is_soft ? DIFFERENCE_SOFT : DIFFERENCE_NONE;
    else if (!object_hash(jni, object, reached->shape, &hash))
        difference = DIFFERENCE_UNKNOWN;
    else if (hash != reached->hash)
        difference = reached->is_soft || holds_only_a_reference(jni, object, reached->shape)
                         ? DIFFERENCE_SOFT
                         : DIFFERENCE_STRONG;
    java_forget(jni, object);
    return difference;
}

Difference reach_compare(JNIEnv *jni, const Reach *reach, Buffer *identities) {
    Difference heaviest = DIFFERENCE_NONE;
    for (uint32_t i = 0; i < reach->count; i++) {
        Difference difference = compare_object(jni, &reach->objects[i]);
        if (difference)
            buffer_append(identities, &reach->objects[i].identity, sizeof(jint));
        heaviest = difference > heaviest ? difference : heaviest;
    }
    return heaviest;
}

bool reach_may_hold(const Reach *reach, jint identity) {
    return reach->count > 0 && bsearch(&(Reached){.identity = identity}, reach->objects, reach->count,
                                       sizeof *reach->objects, compare_identities);
}
