#pragma once

/* Boundaries of tests that JUnit 3's own runners run. It has no events for classes. */

#include "frameworks/common/label.h"
#include "jvm/hooks.h"

extern const Hook JUNIT3_HOOKS[];

/* False if the test is no TestCase. */
bool junit3_label(JNIEnv *jni, jobject test, Label *label);
