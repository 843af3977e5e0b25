#pragma once

/* A use probe sets a mark, which stands for the classes of one batch and one library. Any thread may call
 * these, and none runs Java code. */

#include "jvm/boundaries.h"

#include <stdbool.h>

#define USES_CLASS "java/lang/CoppiceUses"

enum { NO_MARK = 0 };

/* Defines the class that the probes call. */
bool use_marks_install(JNIEnv *jni);

/* `library` is a subject, and either may be 0. Gives NO_MARK if both are, or if no mark is left. */
uint32_t use_mark_for(uint32_t batch, uint32_t library);

/* Gives `scope` what was used since the last call. */
void use_marks_hand_over(JNIEnv *jni, Boundary boundary, uint32_t scope);
