#pragma once

/* Calls to CoppiceWatch from the JDK's own methods for files, resources, reflection, properties and
 * processes. */

#include "base/buffer.h"
#include "base/cursor.h"

#include <jni.h>

/* Has the JVM hand over those of the hooked classes that it loaded before the agent could see them. */
bool jdk_hooks_install(JNIEnv *jni);

/* False if the class stays as it is. */
bool jdk_hooks_rewrite(Text class_name, Cursor bytes, Buffer *out);
