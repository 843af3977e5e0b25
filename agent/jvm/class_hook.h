#pragma once

#include "jvm/agent.h"

/* JVMTI's ClassFileLoadHook. */
void JNICALL on_class_file(jvmtiEnv *jvmti, JNIEnv *jni, jclass redefined, jobject loader, const char *name,
                           jobject domain, jint size, const unsigned char *bytes, jint *new_size,
                           unsigned char **new_bytes);
