#pragma once

/* Orders classes where the build tool hands them to the framework one at a time. */

#include <jni.h>

/* A new list in the plan's order, or NULL. `getter` gives an element's class name. */
jobject sorted_by_class(JNIEnv *jni, jobjectArray elements, const char *getter);
