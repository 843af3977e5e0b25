#pragma once

/* What one object holds, as a hash of its numbers and of the identities of what it refers to. */

#include "observe/state/shapes.h"

/* Of an array of references, at any length. */
enum { HASH_OF_NULLS = 0 };

bool object_hash_start(JNIEnv *jni);

/* Both give false if the JVM would not tell. The owner of a static field is its class. */
bool object_hash(JNIEnv *jni, jobject object, const Shape *shape, uint64_t *hash);
bool static_field_hash(JNIEnv *jni, jclass owner, ShapeField field, uint64_t *hash);

/* About how many fields take as long to hash. */
uint32_t object_hash_cost(JNIEnv *jni, jobject object, const Shape *shape);

/* The current thread's value, without making one. */
jobject thread_local_value(JNIEnv *jni, jobject thread_local);
