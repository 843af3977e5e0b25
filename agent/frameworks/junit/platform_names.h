#pragma once

/* What the JUnit Platform's descriptors stand for. */

#include "base/buffer.h"

#include <jni.h>

#define PLATFORM_DESCRIPTOR "Lorg/junit/platform/engine/TestDescriptor;"

typedef enum {
    DESCRIBES_GROUP, /* an engine, or a container that is no class */
    DESCRIBES_CLASS,
    DESCRIBES_TEST,    /* with all that is below it */
    DESCRIBES_UNKNOWN, /* its name cannot be read */
} DescriptorKind;

/* Appends the name of the class or test. Needs about 16 local references. */
DescriptorKind platform_describe(JNIEnv *jni, jobject descriptor, Buffer *name);

bool platform_is_ordered(JNIEnv *jni, jobject class_descriptor);

/* NULL for an engine's root. */
jobject platform_parent(JNIEnv *jni, jobject descriptor);

/* The root of the engine that runs TestNG on the JUnit Platform. Its events leave out @BeforeMethod and
 * dependencies, so the Platform's hooks leave its tests to TestNG's. */
bool platform_is_testng_root(JNIEnv *jni, jobject descriptor);
