#pragma once

/* JNI by name, checked. No function leaves an exception pending. Given NULL for its object, or on any
 * failure, a function gives NULL, 0 or false, so calls can be chained and checked once. */

#include "base/buffer.h"

#include <jni.h>

#define JAVA_OBJECT "Ljava/lang/Object;"
#define JAVA_STRING "Ljava/lang/String;"
#define JAVA_CLASS "Ljava/lang/Class;"

/* Clears a pending exception, and tells whether there was one. */
bool java_threw(JNIEnv *jni);

jobject java_call(JNIEnv *jni, jobject object, const char *name, const char *descriptor, ...);
bool java_call_boolean(JNIEnv *jni, jobject object, const char *name, const char *descriptor, ...);
jint java_call_int(JNIEnv *jni, jobject object, const char *name, const char *descriptor, ...);
/* True if it returned. */
bool java_call_void(JNIEnv *jni, jobject object, const char *name, const char *descriptor, ...);
/* For classes of the JDK, such as "java/lang/System". */
jobject java_call_static(JNIEnv *jni, const char *class_name, const char *name, const char *descriptor, ...);

jobject java_field(JNIEnv *jni, jobject object, const char *name, const char *descriptor);

/* The value of an Optional, whose own reference it forgets. */
jobject java_unwrap(JNIEnv *jni, jobject optional);

/* Whether the object's own class has this name, as in "Lorg/junit/runner/Description;". */
bool java_class_is(JNIEnv *jni, jobject object, const char *signature);

/* Appends a String as UTF-8. */
bool java_append_string(JNIEnv *jni, jobject string, Buffer *out);

/* Appends what a method without parameters returns as a String. */
bool java_append_result(JNIEnv *jni, jobject object, const char *name, Buffer *out);

/* Appends the path of a file: URL, or of the jar that a jar:file: URL is the root of. */
bool java_append_url_path(JNIEnv *jni, jobject url, Buffer *out);

void java_forget(JNIEnv *jni, jobject local_reference);
