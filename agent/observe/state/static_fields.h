#pragma once

/* The static fields of the project's loaded classes, as subjects and roots. Callers hold the lock of the
 * state. */

#include "observe/common/watch.h"

/* As the JVM prepares it. False if there is no memory. */
bool static_fields_add_class(JNIEnv *jni, jclass type, Text class_name);

/* When its initializer has returned. */
void static_fields_settle_class(JNIEnv *jni, jclass type);

/* The subject of the field that `owner` declares or inherits. Gives 0 if the owner is no loaded class of the
 * project, or the field is not the project's. */
uint32_t static_field_find(Text owner, Text name);

/* The subject of that name, whoever declares the field. Gives 0 if there is no memory. */
uint32_t static_field_subject(Text owner, Text name);
