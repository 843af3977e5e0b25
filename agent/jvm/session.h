#pragma once

/* The JVM's file: opened at its first test, so that a JVM without tests leaves nothing behind. */

#include "jvm/agent.h"

/* Acts on the first call only. */
void session_begin(JNIEnv *jni);
void session_end(JNIEnv *jni);

/* For the property of that name; it is borrowed. Only while the JVM starts. */
void session_set_checkout(const char *path);

/* Adds a word to the property `observed`. Only while the JVM starts. */
void session_observes(const char *word);
