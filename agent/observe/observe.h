#pragma once

/* What `record=all` sees besides code: shared state, files, reflection, processes and threads. */

#include <jni.h>

/* When the JVM has started and has the probe, before any project class loads. If it cannot be done, the agent
 * says so, and the recording does not claim these observations. */
void observe_start(JavaVM *vm, JNIEnv *jni);

/* Before the file closes. */
void observe_finish(JNIEnv *jni);
