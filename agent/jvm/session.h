#pragma once

/* The JVM's file: opened at its first test, so that a JVM without tests leaves nothing behind. */

#include "format/plan.h"
#include "jvm/agent.h"

/* Once, while the JVM starts. */
bool session_start(void);

/* Call it as tests are about to start, when the build has set the JVM up. The first call notes the settings,
 * and under `baseline=` has the engine choose. Gives that choice, or NULL. */
const Plan *session_prepare(void);

/* Acts on the first call only. */
void session_begin(JNIEnv *jni);
void session_end(JNIEnv *jni);
