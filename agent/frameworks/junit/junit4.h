#pragma once

/* Boundaries of tests that JUnit 4 runs itself, JUnit 3 tests among them. */

#include "jvm/hooks.h"

#define JUNIT4_DESCRIPTION "Lorg/junit/runner/Description;"
#define JUNIT4_NOTIFIER "Lorg/junit/runner/notification/RunNotifier;"

extern const Hook JUNIT4_HOOKS[];

/* Appends the name of the test that a Description stands for. False if it stands for a class. */
bool junit4_test_name(JNIEnv *jni, jobject description, Buffer *name);

/* SCOPE_ORDERED and SCOPE_ALWAYS, as the annotations say. Takes NULL. */
uint32_t junit4_class_flags(JNIEnv *jni, jclass type);
