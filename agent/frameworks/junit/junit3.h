#pragma once

/* Boundaries of tests that JUnit 3's own runners run. It has no events for classes. */

#include "jvm/hooks.h"

extern const Hook JUNIT3_HOOKS[];

/* Appends the name of a TestCase. */
bool junit3_test_name(JNIEnv *jni, jobject test, Buffer *name);
