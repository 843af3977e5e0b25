#include "jvm/java.h"

#include "classfile/names.h"
#include "jvm/agent.h"
#include "jvm/members.h"

#include <ctype.h>
#include <stdlib.h>

bool java_threw(JNIEnv *jni) {
    if (!(*jni)->ExceptionCheck(jni))
        return false;
    (*jni)->ExceptionClear(jni);
    return true;
}

void java_forget(JNIEnv *jni, jobject local_reference) {
    if (local_reference)
        (*jni)->DeleteLocalRef(jni, local_reference);
}

/* Runs the statement with `method` and `arguments` at hand, and sets `returned`. */
#define INVOKE(statement)                                                                                    \
    jmethodID method = member_method(jni, object, name, descriptor);                                         \
    bool returned = false;                                                                                   \
    if (method) {                                                                                            \
        va_list arguments;                                                                                   \
        va_start(arguments, descriptor);                                                                     \
        statement;                                                                                           \
        va_end(arguments);                                                                                   \
        returned = !java_threw(jni);                                                                         \
    }

jobject java_call(JNIEnv *jni, jobject object, const char *name, const char *descriptor, ...) {
    jobject result = NULL;
    INVOKE(result = (*jni)->CallObjectMethodV(jni, object, method, arguments))
    return returned ? result : NULL;
}

bool java_call_boolean(JNIEnv *jni, jobject object, const char *name, const char *descriptor, ...) {
    jboolean result = JNI_FALSE;
    INVOKE(result = (*jni)->CallBooleanMethodV(jni, object, method, arguments))
    return returned && result;
}

jint java_call_int(JNIEnv *jni, jobject object, const char *name, const char *descriptor, ...) {
    jint result = 0;
    INVOKE(result = (*jni)->CallIntMethodV(jni, object, method, arguments))
    return returned ? result : 0;
}

bool java_call_void(JNIEnv *jni, jobject object, const char *name, const char *descriptor, ...) {
    INVOKE((*jni)->CallVoidMethodV(jni, object, method, arguments))
    return returned;
}

jobject java_call_static(JNIEnv *jni, const char *class_name, const char *name, const char *descriptor, ...) {
    jclass type = (*jni)->FindClass(jni, class_name);
    jmethodID method = type ? (*jni)->GetStaticMethodID(jni, type, name, descriptor) : NULL;
    jobject result = NULL;
    if (method) {
        va_list arguments;
        va_start(arguments, descriptor);
        result = (*jni)->CallStaticObjectMethodV(jni, type, method, arguments);
        va_end(arguments);
    }
    bool threw = java_threw(jni);
    java_forget(jni, type);
    return threw ? NULL : result;
}

jobject java_field(JNIEnv *jni, jobject object, const char *name, const char *descriptor) {
    jfieldID field = member_field(jni, object, name, descriptor);
    return field ? (*jni)->GetObjectField(jni, object, field) : NULL;
}

jobject java_unwrap(JNIEnv *jni, jobject optional) {
    jobject value = java_field(jni, optional, "value", JAVA_OBJECT);
    java_forget(jni, optional);
    return value;
}

bool java_class_is(JNIEnv *jni, jobject object, const char *signature) {
    jclass type = object ? (*jni)->GetObjectClass(jni, object) : NULL;
    char *actual = NULL;
    bool same = type &&
                (*agent.jvmti)->GetClassSignature(agent.jvmti, type, &actual, NULL) == JVMTI_ERROR_NONE &&
                strcmp(actual, signature) == 0;
    agent_deallocate(actual);
    java_forget(jni, type);
    return same;
}

bool java_append_string(JNIEnv *jni, jobject string, Buffer *out) {
    const char *chars = string ? (*jni)->GetStringUTFChars(jni, string, NULL) : NULL;
    if (!chars) {
        java_threw(jni);
        return false;
    }
    append_java_text(out, text_of(chars));
    (*jni)->ReleaseStringUTFChars(jni, string, chars);
    return !out->failed;
}

bool java_append_result(JNIEnv *jni, jobject object, const char *name, Buffer *out) {
    jobject string = java_call(jni, object, name, "()" JAVA_STRING);
    bool appended = java_append_string(jni, string, out);
    java_forget(jni, string);
    return appended;
}

static void append_percent_decoded(Buffer *out, Text text) {
    for (size_t i = 0; i < text.length; i++) {
        const char *at = text.chars + i;
        bool escaped = at[0] == '%' && i + 2 < text.length && isxdigit((unsigned char)at[1]) &&
                       isxdigit((unsigned char)at[2]);
        buffer_u8(out, escaped ? (uint32_t)strtoul((char[]){at[1], at[2], '\0'}, NULL, 16) : (uint8_t)at[0]);
        i += escaped ? 2 : 0;
    }
}

bool java_append_url_path(JNIEnv *jni, jobject url, Buffer *out) {
    /* The field, and not the method: a test may have mocked URL. */
    jobject string = java_field(jni, url, "path", JAVA_STRING);
    Buffer encoded = {0};
    java_append_string(jni, string, &encoded);
    java_forget(jni, string);
    Text path = buffer_as_text(&encoded);
    if (text_starts_with(path, "file:") && text_ends_with(path, "!/"))
        path = (Text){path.chars + strlen("file:"), path.length - strlen("file:!/")};
    bool usable = !encoded.failed && text_starts_with(path, "/");
    if (usable)
        append_percent_decoded(out, path);
    buffer_release(&encoded);
    return usable && !out->failed;
}
