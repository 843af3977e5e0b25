#pragma once

#include "base/buffer.h"

#include <jni.h>

#define TESTNG_METHOD "Lorg/testng/ITestNGMethod;"
#define TESTNG_CLASS "Lorg/testng/ITestClass;"

/* These append the name of an ITestNGMethod's test, or of the class that runs it. */
bool testng_test_name(JNIEnv *jni, jobject method, Buffer *name);
bool testng_class_name(JNIEnv *jni, jobject method, Buffer *name);
