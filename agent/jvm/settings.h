#pragma once

/* How this JVM is set up as its tests are about to start, and where it runs. */

#include "fingerprint/settings.h"
#include "jvm/java.h"

/* The path is borrowed. Only while the JVM starts, and only if files are observed. */
void settings_set_checkout(const char *path);

/* Reads the directories that digests leave out. Only while the JVM starts. */
void settings_start(void);

Whereabouts settings_whereabouts(void);

/* Appends a system property's value as it is now. */
bool append_system_property(JNIEnv *jni, const char *key, Buffer *out);

/* Appends the JVM's options, split by spaces. */
bool append_jvm_options(JNIEnv *jni, Buffer *out);

/* Notes one that the build tool gives the test framework, before the tests start. The order does not count.
 */
void settings_add_of_runner(Text setting);

/* For when one cannot be read. Then this JVM is like no other. */
void settings_lose_runner(void);

/* Appends a Property record for each setting. */
void write_settings(JNIEnv *jni, Buffer *out);
