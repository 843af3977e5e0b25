#pragma once

/* Records the first use of classes apart from the test that happened to come first. Cold code meets a new
 * class every millisecond or so, so the time between two such events is that of reading, verifying,
 * initializing and first running them. It serves only prices: no test is ever left out because of it. */

#include <jni.h>

/* At VMInit. Where the JVM does not allow it, the time stays with the tests. */
void loading_start(JNIEnv *jni);
