#pragma once

#include "frameworks/common/label.h"

#include <jni.h>

#define TESTNG_METHOD "Lorg/testng/ITestNGMethod;"
#define TESTNG_CLASS "Lorg/testng/ITestClass;"

/* Of an ITestNGMethod's test. */
bool testng_label(JNIEnv *jni, jobject method, Label *label);

/* Appends the name of the class that runs it. */
bool testng_class_name(JNIEnv *jni, jobject method, Buffer *name);
