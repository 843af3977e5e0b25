#include "observe/state/roots.h"

#include "jvm/java.h"
#include "observe/common/word_map.h"
#include "observe/state/object_hash.h"
#include "observe/state/reach.h"

enum {
    /* In the units of object_hash_cost, about 50 ns: each scope has 50 us for a root, and 2% of its time. */
    FREE_COST = 1000,
    SCOPE_NS_PER_COST = 2500,
    /* A root that keeps changing is given up after walks of this many steps, and counts as changed by all. */
    MOST_STEPS_IN_ALL = 1 << 17,
    /* The same for a pool, which most of its users change. */
    MOST_SOFT_CHANGES = 8,
};

struct Root {
    Root *next, *next_of_subject;
    uint32_t subject;
    jweak owner;      /* the field's class, or the object itself; NULL once it is gone */
    ShapeField field; /* with no id for an object */
    bool settled, has_changed;
    uint64_t value_hash;
    Reach reach;
    uint32_t steps_in_all, soft_changes;
    int64_t credit;
    Buffer passed_over; /* scopes */
};

static Root *newest;
static WordMap newest_of_subject;

static Root *first_of(uint32_t subject) {
    return word_map_pointer(&newest_of_subject, subject);
}

Root *root_of_field(JNIEnv *jni, uint32_t subject, jclass owner, ShapeField field) {
    Root *root = subject ? watch_allocate(sizeof *root) : NULL;
    if (!root)
        return NULL;
    *root = (Root){newest, first_of(subject), subject, (*jni)->NewWeakGlobalRef(jni, owner),
                   field,  .settled = false};
    newest = root;
    return !java_threw(jni) && root->owner && word_map_put(&newest_of_subject, subject, (uintptr_t)root)
               ? root
               : NULL;
}

static void settle(JNIEnv *jni, Root *root, jobject owner) {
    root->settled = true;
    root->credit = 0;
    bool known = !root->field.id || static_field_hash(jni, owner, root->field, &root->value_hash);
    if (!known || root->steps_in_all > MOST_STEPS_IN_ALL) {
        reach_release(jni, &root->reach);
        root->reach.unseen = DIFFERENCE_UNKNOWN;
        return;
    }
    jobject value = root->field.type == 'L' ? (*jni)->GetStaticObjectField(jni, owner, root->field.id) : NULL;
    reach_take(jni, &root->reach, root->field.id ? value : owner, root->soft_changes < MOST_SOFT_CHANGES);
    root->steps_in_all += root->reach.steps;
    java_forget(jni, value);
}

Root *root_of_object(JNIEnv *jni, uint32_t subject, jobject object) {
    Root *root = root_of_field(jni, subject, object, (ShapeField){0});
    if (root)
        settle(jni, root, object);
    return root;
}

void roots_settle(JNIEnv *jni, uint32_t subject, jclass owner) {
    for (Root *root = first_of(subject); root; root = root->next_of_subject)
        if (root->owner && (*jni)->IsSameObject(jni, root->owner, owner))
            settle(jni, root, owner);
}

static UseKind use_for(Difference difference) {
    return difference == DIFFERENCE_STRONG ? USE_CHANGED
           : difference == DIFFERENCE_SOFT ? USE_CACHED
                                           : USE_MAY_HAVE_CHANGED;
}

/* `touched` is the root through which the change was made. */
static void credit_change(const Root *touched, uint32_t changed, Difference difference) {
    const uint32_t *passed_over = (const uint32_t *)(const void *)touched->passed_over.bytes;
    size_t count = touched->passed_over.length / sizeof *passed_over;
    if (count > 0 && difference == DIFFERENCE_STRONG)
        difference = DIFFERENCE_UNKNOWN;
    scopes_share_change(agent.recorder, touched->subject, use_for(difference), changed);
    for (size_t i = 0; i < count; i++)
        scope_use_late(agent.recorder, passed_over[i], use_for(difference), changed);
}

/* A class without an initializer starts with zeros, and probes see the first assignment. */
static Difference compare(JNIEnv *jni, const Root *root, jobject owner, Buffer *identities) {
    uint64_t hash = root->value_hash;
    if (!root->settled)
        return DIFFERENCE_NONE;
    Difference difference = reach_compare(jni, &root->reach, identities);
    if (root->field.id && !root->field.is_final && !static_field_hash(jni, owner, root->field, &hash))
        return DIFFERENCE_UNKNOWN;
    return hash != root->value_hash ? DIFFERENCE_STRONG : difference;
}

/* Appends the identities of the objects that changed. */
static void look(JNIEnv *jni, Root *root, const Root *touched, Buffer *identities) {
    jobject owner = root->owner ? (*jni)->NewLocalRef(jni, root->owner) : NULL;
    if (!owner) {
        if (root->owner)
            (*jni)->DeleteWeakGlobalRef(jni, root->owner);
        root->owner = NULL;
        reach_release(jni, &root->reach);
        return;
    }
    Difference difference = compare(jni, root, owner, identities);
    if (difference)
        credit_change(touched, root->subject, difference);
    if (difference && root != touched)
        credit_change(root, root->subject, difference);
    root->has_changed |= difference != DIFFERENCE_NONE;
    root->soft_changes += difference == DIFFERENCE_SOFT;
    if (difference || !root->settled)
        settle(jni, root, owner);
    java_forget(jni, owner);
}

static bool may_hold_any(const Root *root, const Buffer *identities) {
    const jint *identity = (const jint *)(const void *)identities->bytes;
    for (size_t i = 0; root->reach.count > 0 && i < identities->length / sizeof *identity; i++)
        if (reach_may_hold(&root->reach, identity[i]))
            return true;
    return identities->failed;
}

/* An object that changed has changed for every root that reaches it. */
static void look_with_aliases(JNIEnv *jni, Root *root) {
    Buffer identities = {0}, ignored = {0};
    look(jni, root, root, &identities);
    for (Root *other = newest; other && (identities.length > 0 || identities.failed); other = other->next)
        if (other != root && may_hold_any(other, &identities))
            look(jni, other, root, &ignored);
    buffer_release(&identities);
    buffer_release(&ignored);
    buffer_release(&root->passed_over);
    root->credit = 0;
}

static bool can_wait(Root *root, uint32_t scope, int64_t scope_ns) {
    root->credit += FREE_COST + scope_ns / SCOPE_NS_PER_COST;
    if (!scope || root->has_changed || root->credit >= root->reach.cost)
        return false;
    buffer_append(&root->passed_over, &scope, sizeof scope);
    return !root->passed_over.failed;
}

void roots_check(JNIEnv *jni, uint32_t subject, uint32_t scope, int64_t scope_ns) {
    for (Root *root = first_of(subject); root; root = root->next_of_subject) {
        if (!root->owner || can_wait(root, scope, scope_ns))
            continue;
        Difference unseen = root->reach.unseen;
        look_with_aliases(jni, root);
        if (unseen)
            scopes_share_change(agent.recorder, subject, use_for(unseen), subject);
    }
}

void roots_catch_up(JNIEnv *jni) {
    for (Root *root = newest; root; root = root->next)
        if (root->passed_over.length > 0)
            look_with_aliases(jni, root);
}
