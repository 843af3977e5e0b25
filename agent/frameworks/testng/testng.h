#pragma once

/* Boundaries of tests that TestNG 6 and 7 run. */

#include "jvm/hooks.h"

extern const Hook TESTNG_HOOKS[];

/* What the TestRunners of one launch share, parallel suites included. */
jobject testng_run_of(JNIEnv *jni, jobject test_runner);
