#pragma once

/* Tells observers that a scope is about to open or close, so that they can hand over what they gathered. */

#include <jni.h>
#include <stdint.h>

typedef enum { BOUNDARY_BEGIN, BOUNDARY_END, BOUNDARY_INITIALIZER_BEGIN, BOUNDARY_INITIALIZER_END } Boundary;

/* Runs off the clock. At an end, `scope` is the one that closes; at a beginning it is the one that the thread
 * worked for until now, or 0. The JVM's shutdown is an end too. */
typedef void BoundaryObserver(JNIEnv *jni, Boundary boundary, uint32_t scope);

/* Only while the JVM starts. */
void boundaries_observe(BoundaryObserver *observer);

void boundary_cross(JNIEnv *jni, Boundary boundary, uint32_t scope);
