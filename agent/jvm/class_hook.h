#pragma once

#include "jvm/agent.h"
#include "rewrite/class_rewriter.h"

/* Told of classes as they load. */
typedef struct {
    const Observer *(*of_project)(Text class_name, Cursor bytes, MethodKind kind); /* gives further probes */
    void (*of_dependency)(Text class_name);
} ClassWatcher;

/* Only while the JVM starts. */
void class_hook_watch(const ClassWatcher *watcher);

/* JUnit or TestNG, by the name in a class file. */
bool class_is_of_a_framework(Text class_name);

/* Appends the terminated path that a protection domain's classes come from. False if it has none. */
bool class_append_source(JNIEnv *jni, jobject domain, Buffer *path);

/* Gives the JVM a class's new bytes. False if there is no memory. */
bool class_file_hand_back(jvmtiEnv *jvmti, Cursor bytes, jint *new_size, unsigned char **new_bytes);

/* JVMTI's ClassFileLoadHook. */
void JNICALL on_class_file(jvmtiEnv *jvmti, JNIEnv *jni, jclass redefined, jobject loader, const char *name,
                           jobject domain, jint size, const unsigned char *bytes, jint *new_size,
                           unsigned char **new_bytes);
