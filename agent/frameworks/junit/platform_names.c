#include "frameworks/junit/platform_names.h"

#include "frameworks/junit/junit4.h"
#include "frameworks/junit/ordered.h"
#include "jvm/java.h"

#define SOURCES "Lorg/junit/platform/engine/support/descriptor/"

static jobject source_of(JNIEnv *jni, jobject descriptor) {
    return java_unwrap(jni, java_call(jni, descriptor, "getSource", "()Ljava/util/Optional;"));
}

jobject platform_parent(JNIEnv *jni, jobject descriptor) {
    return java_unwrap(jni, java_call(jni, descriptor, "getParent", "()Ljava/util/Optional;"));
}

/* The nearest descriptor at or above this one that stands for a class. */
static jobject class_around(JNIEnv *jni, jobject descriptor) {
    jobject at = descriptor ? (*jni)->NewLocalRef(jni, descriptor) : NULL;
    while (at) {
        jobject source = source_of(jni, at);
        bool is_class = java_class_is(jni, source, SOURCES "ClassSource;");
        java_forget(jni, source);
        if (is_class)
            break;
        jobject parent = platform_parent(jni, at);
        java_forget(jni, at);
        at = parent;
    }
    return at;
}

static bool append_source_class(JNIEnv *jni, jobject descriptor, Buffer *name) {
    jobject source = source_of(jni, descriptor);
    bool appended = java_append_result(jni, source, "getClassName", name);
    java_forget(jni, source);
    return appended;
}

/* An inherited @Nested class is named after the class that runs it: Base$Inner becomes Sub$Inner. */
static void rename_nested(JNIEnv *jni, jobject descriptor, Buffer *name, size_t start) {
    size_t kept = 0; /* the length of the name's end that is settled */
    Buffer outer = {0};
    for (jobject at = class_around(jni, descriptor); at;) {
        const char *chars = buffer_as_text(name).chars + start;
        const char *dollar = memrchr(chars, '$', name->length - start - kept);
        jobject parent = dollar ? platform_parent(jni, at) : NULL;
        jobject around = class_around(jni, parent);
        buffer_clear(&outer);
        if (dollar &&
            java_class_is(jni, at, "Lorg/junit/jupiter/engine/descriptor/NestedClassTestDescriptor;") &&
            append_source_class(jni, around, &outer)) {
            kept = name->length - start - (size_t)(dollar - chars);
            buffer_append(&outer, dollar, kept);
            name->length = start;
            buffer_append_text(name, buffer_as_text(&outer));
            name->failed |= outer.failed;
        }
        java_forget(jni, parent);
        java_forget(jni, at);
        at = around;
    }
    buffer_release(&outer);
}

static bool append_class(JNIEnv *jni, jobject descriptor, Buffer *name) {
    size_t start = name->length;
    if (!append_source_class(jni, descriptor, name))
        return false;
    if (memchr(name->bytes + start, '$', name->length - start))
        rename_nested(jni, descriptor, name, start);
    return !name->failed;
}

/* Engines such as Cucumber's and Kotest's have tests that are no methods. */
static bool append_other_test(JNIEnv *jni, jobject descriptor, Buffer *name) {
    jobject parent = platform_parent(jni, descriptor);
    jobject around = class_around(jni, parent);
    if (!(around ? append_class(jni, around, name) : java_append_result(jni, parent, "getDisplayName", name)))
        return false;
    buffer_u8(name, '#');
    size_t start = name->length;
    bool appended = java_append_result(jni, descriptor, "getDisplayName", name);
    cut_row_suffix(name, start);
    return appended;
}

DescriptorKind platform_describe(JNIEnv *jni, jobject descriptor, Buffer *name) {
    jobject source = source_of(jni, descriptor);
    if (java_class_is(jni, source, SOURCES "MethodSource;")) {
        bool named = append_class(jni, descriptor, name);
        buffer_u8(name, '#');
        return named && java_append_result(jni, source, "getMethodName", name) ? DESCRIBES_TEST
                                                                               : DESCRIBES_UNKNOWN;
    }
    if (!java_call_boolean(jni, descriptor, "isContainer", "()Z"))
        return append_other_test(jni, descriptor, name) ? DESCRIBES_TEST : DESCRIBES_UNKNOWN;
    if (java_class_is(jni, source, SOURCES "ClassSource;"))
        return append_class(jni, descriptor, name) ? DESCRIBES_CLASS : DESCRIBES_UNKNOWN;
    return DESCRIBES_GROUP;
}

bool platform_is_ordered(JNIEnv *jni, jobject class_descriptor) {
    jobject source = source_of(jni, class_descriptor);
    jclass type = java_call(jni, source, "getJavaClass", "()" JAVA_CLASS);
    bool ordered = class_declares_order(jni, type);
    java_forget(jni, type);
    java_forget(jni, source);
    return ordered;
}

bool platform_is_testng_root(JNIEnv *jni, jobject descriptor) {
    return java_class_is(jni, descriptor, "Lorg/junit/support/testng/engine/TestNGEngineDescriptor;");
}
