#pragma once

/* With `native=on`, JNI methods are frames, and so are the C functions between one and a call back into
 * Java. */

#include "jvm/agent.h"

/* At VMInit. Trouble is reported, and leaves those frames out. */
void native_frames_start(JNIEnv *jni);

/* Makes production JNI methods frames from now on. */
bool native_methods_follow(JNIEnv *jni);

/* The function of the production JNI method that this thread is in, or NULL while it runs Java. A virtual
 * thread keeps its carrier for that long. */
extern _Thread_local void *running_jni_function;
