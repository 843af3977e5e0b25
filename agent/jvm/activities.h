#pragma once

/* What the test frameworks have begun and not yet finished, each known by a Java object. Frameworks wrap
 * each other and tests start launchers of their own, so each event is checked against this. */

#include "jvm/agent.h"

typedef enum { FRAMEWORK_PLATFORM, FRAMEWORK_JUNIT4, FRAMEWORK_JUNIT3, FRAMEWORK_TESTNG } Framework;

typedef struct {
    Framework framework;
    uint32_t scope; /* its own, or the one that it is part of, or 0 */
    bool owns_scope;
    bool in_test;
    bool bracketed; /* a method's exit ends it, not the framework's event */
    uint64_t name_hash;
} Activity;

/* `run` is an object that tells one run of a framework from another, or NULL. With a `start`, the activity
 * gets a scope of its own, which the current thread then works for; `scope` is then ignored. Without
 * `out=` scopes open all the same, and nothing is written. */
void activity_begin(JNIEnv *jni, jobject key, jobject run, Activity activity, const ScopeStart *start);
bool activity_find(JNIEnv *jni, jobject key, Activity *activity);
void activity_end(JNIEnv *jni, jobject key);

/* For a key that several activities share, as a runner's tests do when they run in parallel. */
bool activity_scope_has_key(JNIEnv *jni, uint32_t scope, jobject key);
void activity_end_scope(JNIEnv *jni, uint32_t scope);

/* The activity that owns the current thread's scope. */
bool activity_of_thread(JNIEnv *jni, Activity *activity);

/* The newest class with this name that is open, for a thread that a runner handed work to. */
uint32_t activity_class_scope(Text class_name);

/* Whether nothing is running, so that a launcher that starts now is the outermost. */
bool activities_are_idle(void);

/* Whether a class or a test is running. Between two classes a framework's engine still is. */
bool activities_have_a_scope(void);

/* Whether a test is running, on any thread. */
bool activities_include_a_test(void);

/* Whether an event comes from the outermost run, not from a nested one or a wrapped framework. */
bool activities_share_run(JNIEnv *jni, Framework framework, jobject run);

/* Whether that run may also begin something on this thread, which is not inside a test. */
bool activities_accept(JNIEnv *jni, Framework framework, jobject run);

/* For a test or class whose name cannot be read. */
void activity_fail(void);
