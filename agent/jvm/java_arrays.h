#pragma once

/* Arrays of objects, on the terms of java.h: NULL gives NULL or 0, and no exception stays pending. */

#include "jvm/java.h"

static inline jsize java_length(JNIEnv *jni, jobjectArray array) {
    return array ? (*jni)->GetArrayLength(jni, array) : 0;
}

static inline jobject java_element(JNIEnv *jni, jobjectArray array, jsize index) {
    jobject element = array ? (*jni)->GetObjectArrayElement(jni, array, index) : NULL;
    return java_threw(jni) ? NULL : element;
}

static inline jobjectArray java_to_array(JNIEnv *jni, jobject collection) {
    return java_call(jni, collection, "toArray", "()[" JAVA_OBJECT);
}
