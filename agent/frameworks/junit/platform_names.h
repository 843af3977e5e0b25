#pragma once

/* What the JUnit Platform's descriptors stand for. */

#include "frameworks/common/label.h"

#include <jni.h>

typedef enum {
    DESCRIBES_GROUP, /* an engine, or a container that is no class */
    DESCRIBES_CLASS,
    DESCRIBES_TEST,    /* with all that is below it */
    DESCRIBES_UNKNOWN, /* its name cannot be read */
} DescriptorKind;

/* Fills in an empty label. A group has only flags. Needs about 32 local references. */
DescriptorKind platform_describe(JNIEnv *jni, jobject descriptor, Label *label);
