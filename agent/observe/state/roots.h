#pragma once

/* The places where state outlives a test, and who changed it. A root is a static field or a long-lived
 * object, with all that it reaches. Several may be one subject, as when two loaders define a class. Callers
 * hold the lock of the state. */

#include "observe/state/shapes.h"

typedef struct Root Root;

/* Both give NULL if there is no memory. A field's root starts without knowing what the field holds. */
Root *root_of_field(JNIEnv *jni, uint32_t subject, jclass owner, ShapeField field);
Root *root_of_object(JNIEnv *jni, uint32_t subject, jobject object);

/* Takes what the subject's field in this class holds now as the state that tests find. */
void roots_settle(JNIEnv *jni, uint32_t subject, jclass owner);

/* Credits what has changed to the open scopes that touched the subject. Where looking costs more than `scope`
 * can afford, it is left to a later scope, and a change then counts for all that were passed over. */
void roots_check(JNIEnv *jni, uint32_t subject, uint32_t scope, int64_t scope_ns);

/* Looks at all that was left for later. */
void roots_catch_up(JNIEnv *jni);
