#pragma once

/* Which state that outlives a test each scope read, and which it changed. Safe on any thread. */

#include "jvm/boundaries.h"
#include "observe/common/watch.h"

bool shared_state_start(JNIEnv *jni);

void shared_state_add_class(JNIEnv *jni, jclass type, Text class_name);

/* A use that no probe saw. */
void shared_state_use_field(uint32_t scope, Text owner, Text name, UseKind kind);

/* `others_worked` says that other threads have run project code since the last boundary. */
void shared_state_cross(JNIEnv *jni, Boundary boundary, uint32_t scope, bool others_worked);

/* Before the file closes. */
void shared_state_finish(JNIEnv *jni);
