#pragma once

/* The C side of agent/java/java/lang/CoppiceSheet.java, which gathers the branches that scopes take. */

#include <jni.h>

/* Starts to follow branches, or warns that it cannot. After probe_install. */
void sheets_start(JNIEnv *jni);
