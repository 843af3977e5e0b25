#pragma once

/* Tells which library a class is of, so that a changed jar need not run the tests that never used it. Any
 * thread may call these, and none runs Java code. */

#include "base/text.h"

#include <jni.h>
#include <stdint.h>

/* Notes the classes that loaded before the agent could see them. False if it cannot. */
bool libraries_start(JNIEnv *jni);

/* The subject for the dependency that the domain's classes come from, or 0. Until a test framework has
 * loaded, the classes are a build tool's, and it is 0. */
uint32_t library_of_domain(JNIEnv *jni, jobject domain);

/* Says that any test may use the class's package unseen. */
void library_leave_unwatched(Text class_name);
