#include "jvm/activities.h"

#include "base/hash.h"
#include "jvm/boundaries.h"
#include "jvm/hooks.h"
#include "jvm/java.h"
#include "jvm/probe.h"
#include "jvm/session.h"

#include <pthread.h>
#include <stdlib.h>

typedef struct Entry {
    struct Entry *next;
    jobject key, run;
    Activity activity;
} Entry;

/* Held across JNI calls that run no Java code. */
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static Entry *entries; /* newest first */

void activity_fail(void) {
    recorder_fail(agent.recorder, "cannot follow the start of a test; those around it are marked incomplete");
}

static void free_entry(JNIEnv *jni, Entry *entry) {
    if (entry->key)
        (*jni)->DeleteGlobalRef(jni, entry->key);
    if (entry->run)
        (*jni)->DeleteGlobalRef(jni, entry->run);
    free(entry);
}

static Entry *new_entry(JNIEnv *jni, jobject key, jobject run) {
    Entry *entry = key ? calloc(1, sizeof *entry) : NULL;
    if (!entry)
        return NULL;
    entry->key = (*jni)->NewGlobalRef(jni, key);
    entry->run = run ? (*jni)->NewGlobalRef(jni, run) : NULL;
    if (entry->key && (entry->run || !run))
        return entry;
    free_entry(jni, entry);
    return NULL;
}

void activity_begin(JNIEnv *jni, jobject key, jobject run, Activity activity, const ScopeStart *start) {
    Entry *entry = new_entry(jni, key, run);
    if (!entry) {
        activity_fail();
        return;
    }
    if (start) {
        session_begin(jni);
        boundary_cross(jni, BOUNDARY_BEGIN, thread_scope(jni));
        activity.scope = scope_open(agent.recorder, start);
        activity.owns_scope = activity.scope != 0;
        activity.in_test = start->kind == SCOPE_TEST;
        activity.name_hash = hash_text(start->name, 0);
        if (!activity.owns_scope || !thread_push_scope(jni, activity.scope, false))
            activity_fail();
        if (!hooks_are_whole())
            scope_add_flags(agent.recorder, activity.scope, SCOPE_AGENT_TROUBLE);
        threads_share_scope(jni);
    } else {
        activity.owns_scope = false;
    }
    entry->activity = activity;
    pthread_mutex_lock(&lock);
    entry->next = entries;
    entries = entry;
    pthread_mutex_unlock(&lock);
}

static Entry **link_to(JNIEnv *jni, jobject key) {
    Entry **link = &entries;
    while (*link && !(*jni)->IsSameObject(jni, (*link)->key, key))
        link = &(*link)->next;
    return link;
}

bool activity_find(JNIEnv *jni, jobject key, Activity *activity) {
    pthread_mutex_lock(&lock);
    const Entry *entry = *link_to(jni, key);
    if (entry)
        *activity = entry->activity;
    pthread_mutex_unlock(&lock);
    return entry != NULL;
}

static Entry **link_to_owner(uint32_t scope) {
    Entry **link = &entries;
    while (*link && !((*link)->activity.owns_scope && (*link)->activity.scope == scope))
        link = &(*link)->next;
    return link;
}

static void end_key_or_scope(JNIEnv *jni, jobject key, uint32_t scope) {
    pthread_mutex_lock(&lock);
    Entry **link = key ? link_to(jni, key) : link_to_owner(scope), *entry = *link;
    if (entry)
        *link = entry->next;
    pthread_mutex_unlock(&lock);
    if (!entry)
        return;
    if (entry->activity.owns_scope) {
        boundary_cross(jni, BOUNDARY_END, entry->activity.scope);
        thread_pop_scope(jni, entry->activity.scope);
        scope_close(agent.recorder, entry->activity.scope);
        threads_share_scope(jni);
    }
    free_entry(jni, entry);
}

void activity_end(JNIEnv *jni, jobject key) {
    end_key_or_scope(jni, key, 0);
}

void activity_end_scope(JNIEnv *jni, uint32_t scope) {
    end_key_or_scope(jni, NULL, scope);
}

bool activity_scope_has_key(JNIEnv *jni, uint32_t scope, jobject key) {
    pthread_mutex_lock(&lock);
    const Entry *entry = *link_to_owner(scope);
    bool same = entry && (*jni)->IsSameObject(jni, entry->key, key);
    pthread_mutex_unlock(&lock);
    return same;
}

bool activity_of_thread(JNIEnv *jni, Activity *activity) {
    uint32_t scope = thread_scope(jni);
    pthread_mutex_lock(&lock);
    const Entry *entry = *link_to_owner(scope);
    if (entry)
        *activity = entry->activity;
    pthread_mutex_unlock(&lock);
    return entry != NULL;
}

uint32_t activity_class_scope(Text class_name) {
    uint64_t hash = hash_text(class_name, 0);
    pthread_mutex_lock(&lock);
    const Entry *entry = entries;
    while (entry &&
           !(entry->activity.owns_scope && !entry->activity.in_test && entry->activity.name_hash == hash))
        entry = entry->next;
    uint32_t scope = entry ? entry->activity.scope : 0;
    pthread_mutex_unlock(&lock);
    return scope;
}

bool activities_are_idle(void) {
    pthread_mutex_lock(&lock);
    bool idle = entries == NULL;
    pthread_mutex_unlock(&lock);
    return idle;
}

static bool any_activity(bool (*matches)(const Activity *activity)) {
    pthread_mutex_lock(&lock);
    const Entry *entry = entries;
    while (entry && !matches(&entry->activity))
        entry = entry->next;
    pthread_mutex_unlock(&lock);
    return entry != NULL;
}

static bool owns_scope(const Activity *activity) {
    return activity->owns_scope;
}

static bool is_in_test(const Activity *activity) {
    return activity->in_test;
}

bool activities_have_a_scope(void) {
    return any_activity(owns_scope);
}

bool activities_include_a_test(void) {
    return any_activity(is_in_test);
}

bool activities_share_run(JNIEnv *jni, Framework framework, jobject run) {
    pthread_mutex_lock(&lock);
    bool same_run = !entries || (entries->activity.framework == framework &&
                                 (*jni)->IsSameObject(jni, entries->run, run));
    pthread_mutex_unlock(&lock);
    return same_run;
}

bool activities_accept(JNIEnv *jni, Framework framework, jobject run) {
    Activity own;
    return activities_share_run(jni, framework, run) && !(activity_of_thread(jni, &own) && own.in_test);
}
