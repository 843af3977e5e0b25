#pragma once

/* Boundaries of tests that JUnit 4 runs itself, JUnit 3 tests among them. */

#include "jvm/hooks.h"

#define JUNIT4_DESCRIPTION "Lorg/junit/runner/Description;"
#define JUNIT4_NOTIFIER "Lorg/junit/runner/notification/RunNotifier;"

extern const Hook JUNIT4_HOOKS[];

/* Appends the name of the test that a Description stands for. False if it stands for a class. */
bool junit4_test_name(JNIEnv *jni, jobject description, Buffer *name);

/* Cuts the row off a method's name, which starts at `start`: total[3: empty] becomes total. */
void cut_row_suffix(Buffer *name, size_t start);
