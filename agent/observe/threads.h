#pragma once

/* A thread that is inside project code when a test ends keeps state on its stack, so the tests that it works
 * for depend on each other. Safe on any thread. */

#include "jvm/boundaries.h"

#include <stdbool.h>

/* The current thread runs project code, and no test of its own. */
void threads_note_current(JNIEnv *jni);

/* Gives whether other threads may have run project code since the last boundary. */
bool threads_cross(JNIEnv *jni, Boundary boundary, uint32_t scope);
