#pragma once

/* What the methods on a stack are to the project. Safe on any thread. */

#include "observe/common/watch.h"

enum {
    FRAME_LOADS_CLASS = 1 << 0,
    FRAME_FINDS_RESOURCE = 1 << 1, /* in a class loader's directories and jars */
    FRAME_TRANSFORMS = 1 << 2,     /* calls another agent */
    FRAME_RELAYS = 1 << 3,         /* a hook, the hooked System, or reflection: its caller is the real one */
    FRAME_OF_JDK = 1 << 4,
    FRAME_REPORTS = 1 << 5, /* keeps a log, or reports on the tests */
};

typedef struct {
    uint32_t method; /* if it is the project's and has a probe */
    Text library;    /* if it is a library's, the class; also for the JDK's that may keep what they read */
    uint32_t roles;
    jmethodID id;
} StackFrame;

/* It lives as long as the JVM. Gives NULL if it cannot be had. */
const StackFrame *frame_of(JNIEnv *jni, jmethodID method);
