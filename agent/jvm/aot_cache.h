#pragma once

/* With -XX:AOTCache a JVM defines the application's classes before it has started, too early for probes.
 * It leaves such a cache unused if an agent is listening for classes by then. */

#include <jni.h>

/* From Agent_OnLoad, and again once the JVM has started. */
void aot_cache_forbid(JavaVM *vm);
void aot_cache_stop_listening(void);
