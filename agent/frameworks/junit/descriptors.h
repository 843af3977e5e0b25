#pragma once

/* The JUnit Platform's TestDescriptors, on the terms of java.h. */

#include "base/buffer.h"

#include <jni.h>

#define PLATFORM_DESCRIPTOR "Lorg/junit/platform/engine/TestDescriptor;"
#define PLATFORM_SOURCES "Lorg/junit/platform/engine/support/descriptor/"

/* NULL for an engine's root. */
jobject platform_parent(JNIEnv *jni, jobject descriptor);
jobjectArray platform_children(JNIEnv *jni, jobject descriptor);
jobject platform_source(JNIEnv *jni, jobject descriptor);
jobject platform_unique_id(JNIEnv *jni, jobject descriptor);

/* A @ParameterizedClass puts its tests aside, to copy them for each row. This is their mutable list, or NULL
 * for any other descriptor. */
jobject platform_prototypes(JNIEnv *jni, jobject descriptor);

/* Whether it is such a class, and single rows of it were selected, as for a retry. Those keep their own
 * tests. */
bool platform_has_chosen_rows(JNIEnv *jni, jobject descriptor);

/* Its children, or all that it has put aside. */
jobjectArray platform_tests_within(JNIEnv *jni, jobject descriptor);

/* Whether its source is a class. */
bool platform_is_class(JNIEnv *jni, jobject descriptor);

/* The nearest descriptor at or above this one whose source is a class. */
jobject platform_class_around(JNIEnv *jni, jobject descriptor);

/* Appends the name of the class in its source. */
bool platform_append_class(JNIEnv *jni, jobject descriptor, Buffer *name);

/* Also for an engine that a suite runs. */
bool platform_is_engine(JNIEnv *jni, jobject descriptor);
bool platform_is_jupiter_root(JNIEnv *jni, jobject descriptor);

/* The root of the engine that runs TestNG on the JUnit Platform. Its events leave out @BeforeMethod and
 * dependencies, so the Platform's hooks leave its tests to TestNG's. */
bool platform_is_testng_root(JNIEnv *jni, jobject descriptor);
