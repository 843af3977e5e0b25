#pragma once

/* The properties that a recording starts with. */

#include "jvm/java.h"

/* Adds a word to the property `observed`. Only while the JVM starts. */
void opening_observes(const char *word);

/* Appends the entries of the class path, split by colons, and a terminator. */
void append_class_path(JNIEnv *jni, Buffer *list);

/* The file's header and all properties but the settings. */
void write_opening(JNIEnv *jni, Buffer *out, const char *run, const char *class_path);

/* A Property record with a system property's value, if it has one. */
void write_java_property(JNIEnv *jni, Buffer *out, const char *key, const char *name);
