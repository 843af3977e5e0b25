#include "jvm/probe.h"

#include "jvm/boundaries.h"
#include "jvm/java.h"
#include "os/embed.h"
#include "rewrite/probes.h"

#include <pthread.h>
#include <stdlib.h>

EMBED_FILE(probe_class, JAVA_CLASSES "/" PROBE_CLASS ".class");

static struct {
    jclass type;
    jobject favoured;
    jmethodID current, claim, bind, enter;
    jfieldID own_scope, node, caller, shared_scope;
} probe;

/* What a thread did before it took a scope. */
typedef struct Binding {
    struct Binding *next;
    uint32_t scope;
    bool is_initializer;
    jobject state;
    jint outer_scope, outer_node;
} Binding;

static pthread_mutex_t bindings_lock = PTHREAD_MUTEX_INITIALIZER;
static Binding *bindings;

/* The favoured thread, while it has a scope of its own. Each boundary asks for that many times. */
static _Atomic(JNIEnv *) favoured_jni;

static jobject state_from(JNIEnv *jni, jmethodID method) {
    jobject state = (*jni)->CallStaticObjectMethod(jni, probe.type, method);
    return java_threw(jni) ? NULL : state;
}

static jobject current_state(JNIEnv *jni) {
    return jni == favoured_jni ? (*jni)->NewLocalRef(jni, probe.favoured) : state_from(jni, probe.current);
}

uint32_t thread_scope(JNIEnv *jni) {
    if (jni == favoured_jni)
        return (uint32_t)(*jni)->GetIntField(jni, probe.favoured, probe.own_scope);
    jobject state = current_state(jni);
    jint scope = state ? (*jni)->GetIntField(jni, state, probe.own_scope) : 0;
    java_forget(jni, state);
    return (uint32_t)scope;
}

static void lose_track(void) {
    recorder_fail(agent.recorder,
                  "lost track of a thread, out of memory or stack; its test is marked incomplete");
}

static void bind_state(JNIEnv *jni, jobject state, jint scope, jint node) {
    (*jni)->CallVoidMethod(jni, state, probe.bind, scope, node);
    if (java_threw(jni))
        lose_track();
    if (!scope && (*jni)->IsSameObject(jni, state, probe.favoured))
        favoured_jni = NULL;
}

bool thread_push_scope(JNIEnv *jni, uint32_t scope, bool is_initializer) {
    jobject state = state_from(jni, is_initializer ? probe.current : probe.claim);
    Binding *binding = state ? malloc(sizeof *binding) : NULL;
    jobject kept = binding ? (*jni)->NewGlobalRef(jni, state) : NULL;
    java_forget(jni, state);
    if (!kept) {
        free(binding);
        lose_track();
        return false;
    }
    *binding = (Binding){NULL,
                         scope,
                         is_initializer,
                         kept,
                         (*jni)->GetIntField(jni, kept, probe.own_scope),
                         (*jni)->GetIntField(jni, kept, probe.node)};
    bind_state(jni, kept, (jint)scope, ROOT_NODE);
    if ((*jni)->IsSameObject(jni, kept, probe.favoured))
        favoured_jni = jni;
    pthread_mutex_lock(&bindings_lock);
    binding->next = bindings;
    bindings = binding;
    pthread_mutex_unlock(&bindings_lock);
    return true;
}

/* Scopes can end out of order. Then the one above takes over what this one was to restore. */
static Binding *unlink_binding(uint32_t scope, bool *on_top, bool *initializer_above) {
    pthread_mutex_lock(&bindings_lock);
    Binding **link = &bindings, *above = NULL;
    for (; *link && (*link)->scope != scope; link = &(*link)->next)
        if ((*link)->outer_scope == (jint)scope)
            above = *link;
    Binding *binding = *link;
    if (binding)
        *link = binding->next;
    if (binding && above) {
        above->outer_scope = binding->outer_scope;
        above->outer_node = binding->outer_node;
    }
    *on_top = !above;
    *initializer_above = above && above->is_initializer;
    pthread_mutex_unlock(&bindings_lock);
    return binding;
}

void thread_pop_scope(JNIEnv *jni, uint32_t scope) {
    bool on_top, initializer_above;
    Binding *binding = unlink_binding(scope, &on_top, &initializer_above);
    if (!binding)
        return;
    if (initializer_above)
        lose_track();
    if (on_top) {
        if (thread_scope(jni) != scope)
            scope_resume(agent.recorder, (uint32_t)binding->outer_scope);
        bind_state(jni, binding->state, binding->outer_scope, binding->outer_node);
    }
    (*jni)->DeleteGlobalRef(jni, binding->state);
    free(binding);
}

jint thread_enter_method(JNIEnv *jni, uint32_t method) {
    jobject state = (*jni)->CallStaticObjectMethod(jni, probe.type, probe.enter, (jint)method);
    if (java_threw(jni) || !state) {
        lose_track();
        return ROOT_NODE;
    }
    jint caller = (*jni)->GetIntField(jni, state, probe.caller);
    java_forget(jni, state);
    return caller;
}

void thread_return_to(JNIEnv *jni, jint node) {
    jthrowable pending = (*jni)->ExceptionOccurred(jni);
    (*jni)->ExceptionClear(jni);
    jobject state = current_state(jni);
    if (state)
        (*jni)->SetIntField(jni, state, probe.node, node);
    if (!state || (pending && (*jni)->Throw(jni, pending) != JNI_OK))
        lose_track();
    java_forget(jni, state);
    java_forget(jni, pending);
}

/* The note is the complement of the thread's scope, in `caller`. Each call probe overwrites that with a node,
 * and each initializer has a scope of its own. */
static _Thread_local bool may_have_note;

static jint note_for(JNIEnv *jni, jobject state) {
    return ~(*jni)->GetIntField(jni, state, probe.own_scope);
}

void thread_note_outside_project(JNIEnv *jni) {
    jobject state = current_state(jni);
    if (state)
        (*jni)->SetIntField(jni, state, probe.caller, note_for(jni, state));
    may_have_note = state != NULL;
    java_forget(jni, state);
}

void thread_drop_note(void) {
    may_have_note = false;
}

bool thread_is_outside_project(JNIEnv *jni) {
    jobject state = may_have_note ? current_state(jni) : NULL;
    may_have_note = state && (*jni)->GetIntField(jni, state, probe.caller) == note_for(jni, state);
    java_forget(jni, state);
    return may_have_note;
}

void threads_share_scope(JNIEnv *jni) {
    /* Another thread's store may pass ours, so the last to store looks again. */
    uint32_t stored = 0;
    for (uint32_t shared; (shared = scope_shared(agent.recorder)) != stored; stored = shared)
        (*jni)->SetStaticIntField(jni, probe.type, probe.shared_scope, (jint)shared);
}

uint32_t bookkeeping_begin(JNIEnv *jni) {
    uint32_t scope = thread_scope(jni);
    scope_pause(agent.recorder, scope);
    return scope;
}

void bookkeeping_end(JNIEnv *jni) {
    scope_resume(agent.recorder, thread_scope(jni));
}

PROBE_NATIVE(jint, step, jint scope, jint parent, jint method) {
    (void)jni, (void)type;
    return (jint)recorder_step(agent.recorder, (uint32_t)scope, (uint32_t)parent, (uint32_t)method);
}

PROBE_NATIVE(void, enterInitializer, jint method) {
    (void)type;
    uint32_t outer = bookkeeping_begin(jni);
    boundary_cross(jni, BOUNDARY_INITIALIZER_BEGIN, outer);
    uint32_t scope = scope_open_initializer(agent.recorder, (uint32_t)method, outer);
    if (!scope)
        lose_track();
    else if (!thread_push_scope(jni, scope, true))
        scope_abandon_initializer(agent.recorder, scope, outer);
    bookkeeping_end(jni);
}

PROBE_NATIVE(void, leaveInitializer) {
    (void)type;
    uint32_t scope = bookkeeping_begin(jni);
    if (scope_ends_with_initializer(agent.recorder, scope)) {
        boundary_cross(jni, BOUNDARY_INITIALIZER_END, scope);
        thread_pop_scope(jni, scope);
        scope_close(agent.recorder, scope);
    }
    bookkeeping_end(jni);
}

bool probe_install(JNIEnv *jni) {
    jsize size = (jsize)((uintptr_t)probe_class_end - (uintptr_t)probe_class);
    jclass type = (*jni)->DefineClass(jni, PROBE_CLASS, NULL, (const jbyte *)probe_class, size);
    jfieldID favoured;
    bool installed =
        type && (probe.type = (*jni)->NewGlobalRef(jni, type)) &&
        (favoured = (*jni)->GetStaticFieldID(jni, type, "FAVOURED", "L" PROBE_CLASS ";")) &&
        (probe.favoured = (*jni)->NewGlobalRef(jni, (*jni)->GetStaticObjectField(jni, type, favoured))) &&
        (probe.current = (*jni)->GetStaticMethodID(jni, type, "current", "()L" PROBE_CLASS ";")) &&
        (probe.claim = (*jni)->GetStaticMethodID(jni, type, "claim", "()L" PROBE_CLASS ";")) &&
        (probe.bind = (*jni)->GetMethodID(jni, type, "bind", "(II)V")) &&
        (probe.enter = (*jni)->GetStaticMethodID(jni, type, "enter", "(I)L" PROBE_CLASS ";")) &&
        (probe.own_scope = (*jni)->GetFieldID(jni, type, "ownScope", "I")) &&
        (probe.caller = (*jni)->GetFieldID(jni, type, "caller", "I")) &&
        (probe.node = (*jni)->GetFieldID(jni, type, "node", "I")) &&
        (probe.shared_scope = (*jni)->GetStaticFieldID(jni, type, "sharedScope", "I"));
    if (java_threw(jni) || !installed)
        return false;
    threads_share_scope(jni);
    return true;
}
