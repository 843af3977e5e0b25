#pragma once

/* Boundaries of tests on the JUnit Platform (JUnit 5 and 6), for every engine. */

#include "jvm/hooks.h"

#define PLATFORM_DESCRIPTOR "Lorg/junit/platform/engine/TestDescriptor;"

extern const Hook PLATFORM_HOOKS[];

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
