#pragma once

/* Boundaries of tests that TestNG 6 and 7 run. */

#include "jvm/hooks.h"

#define TESTNG_METHOD "Lorg/testng/ITestNGMethod;"
#define TESTNG_CLASS "Lorg/testng/ITestClass;"

extern const Hook TESTNG_HOOKS[];

/* These append the name of an ITestNGMethod's test, or of the class that runs it. */
bool testng_test_name(JNIEnv *jni, jobject method, Buffer *name);
bool testng_class_name(JNIEnv *jni, jobject method, Buffer *name);

/* What the TestRunners of one launch share, parallel suites included. */
jobject testng_run_of(JNIEnv *jni, jobject test_runner);

/* The root of the engine that runs TestNG on the JUnit Platform. Its events leave out @BeforeMethod and
 * dependencies, so the Platform's hooks leave its tests to these. */
bool testng_is_engine_root(JNIEnv *jni, jobject descriptor);
