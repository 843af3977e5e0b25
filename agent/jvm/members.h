#pragma once

/* The instance members of an object's class, by name. Hooks ask for the same few at every test, so the
 * answers are kept. Both give NULL for NULL or on any failure, and leave no exception pending. */

#include <jni.h>

jmethodID member_method(JNIEnv *jni, jobject object, const char *name, const char *descriptor);
jfieldID member_field(JNIEnv *jni, jobject object, const char *name, const char *descriptor);
