#pragma once

/* The C side of CoppiceProbe: defines the class, and tells each thread which scope it works for. */

#include "jvm/agent.h"

/* Starts the definition of one of the probe's native methods. The JVM finds it by its name: with
 * RegisterNatives it would log a warning on stdout. */
#define PROBE_NATIVE(result, name, ...)                                                                      \
    JNIEXPORT result JNICALL Java_java_lang_CoppiceProbe_##name(JNIEnv *jni, jclass type, ##__VA_ARGS__);    \
    JNIEXPORT result JNICALL Java_java_lang_CoppiceProbe_##name(JNIEnv *jni, jclass type, ##__VA_ARGS__)

bool probe_install(JNIEnv *jni);

/* The current thread's own scope, or 0. */
uint32_t thread_scope(JNIEnv *jni);

/* Makes `scope` the current thread's, at the root of the tree, until it is popped. The thread's former
 * scope must be paused. False if the thread stays where it was. */
bool thread_push_scope(JNIEnv *jni, uint32_t scope, bool is_initializer);

/* Puts the thread that pushed it back where it was. That is usually the current one. */
void thread_pop_scope(JNIEnv *jni, uint32_t scope);

/* What a probe does, for frames that have no bytecode. Entering gives the caller's node. Returning leaves a
 * pending exception as it is. */
jint thread_enter_method(JNIEnv *jni, uint32_t method);
void thread_return_to(JNIEnv *jni, jint node);

/* Remembers that no method with a probe is on this thread's stack, until it enters one or drops the note.
 * Dropping runs no Java, so it is safe while any class loads. */
void thread_note_outside_project(JNIEnv *jni);
void thread_drop_note(void);
bool thread_is_outside_project(JNIEnv *jni);

/* After a scope opens or closes: tells the threads that have none of their own. */
void threads_share_scope(JNIEnv *jni);

/* The agent's own work goes between these two, off the clock of the thread's scope. A scope that is
 * pushed or popped in between is the one whose clock starts. */
uint32_t bookkeeping_begin(JNIEnv *jni);
void bookkeeping_end(JNIEnv *jni);
