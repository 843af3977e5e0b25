#include "frameworks/testng/names.h"

#include "format/records.h"
#include "jvm/java_arrays.h"

bool testng_class_name(JNIEnv *jni, jobject method, Buffer *name) {
    jobject test_class = java_call(jni, method, "getTestClass", "()" TESTNG_CLASS);
    bool named = java_append_result(jni, test_class, "getName", name);
    java_forget(jni, test_class);
    return named;
}

/* A method's groups include its class's. */
static bool has_marker_group(JNIEnv *jni, jobject method) {
    jobjectArray groups = java_call(jni, method, "getGroups", "()[" JAVA_STRING);
    Buffer name = {0};
    bool found = false;
    for (jsize i = 0, count = java_length(jni, groups); i < count && !found; i++) {
        jobject group = java_element(jni, groups, i);
        buffer_clear(&name);
        found = java_append_string(jni, group, &name) && spells_marker(buffer_as_text(&name));
        java_forget(jni, group);
    }
    buffer_release(&name);
    java_forget(jni, groups);
    return found;
}

bool testng_label(JNIEnv *jni, jobject method, Label *label) {
    label->flags = has_marker_group(jni, method) ? SCOPE_ALWAYS : 0;
    bool named = testng_class_name(jni, method, &label->name);
    buffer_u8(&label->name, '#');
    return named && java_append_result(jni, method, "getMethodName", &label->name);
}
