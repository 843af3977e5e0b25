#pragma once

#include <jni.h>
#include <stdbool.h>

/* Counts the collector's pauses as waiting. False where the JVM does not report them. */
bool gc_pauses_follow(JavaVM *vm);
