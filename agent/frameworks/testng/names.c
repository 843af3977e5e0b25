#include "frameworks/testng/names.h"

#include "jvm/java.h"

bool testng_class_name(JNIEnv *jni, jobject method, Buffer *name) {
    jobject test_class = java_call(jni, method, "getTestClass", "()" TESTNG_CLASS);
    bool named = java_append_result(jni, test_class, "getName", name);
    java_forget(jni, test_class);
    return named;
}

bool testng_test_name(JNIEnv *jni, jobject method, Buffer *name) {
    bool named = testng_class_name(jni, method, name);
    buffer_u8(name, '#');
    return named && java_append_result(jni, method, "getMethodName", name);
}
