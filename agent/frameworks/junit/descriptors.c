#include "frameworks/junit/descriptors.h"

#include "jvm/java_arrays.h"

jobject platform_parent(JNIEnv *jni, jobject descriptor) {
    return java_unwrap(jni, java_call(jni, descriptor, "getParent", "()Ljava/util/Optional;"));
}

jobjectArray platform_children(JNIEnv *jni, jobject descriptor) {
    jobject set = java_call(jni, descriptor, "getChildren", "()Ljava/util/Set;");
    jobjectArray children = java_to_array(jni, set);
    java_forget(jni, set);
    return children;
}

jobject platform_source(JNIEnv *jni, jobject descriptor) {
    return java_unwrap(jni, java_call(jni, descriptor, "getSource", "()Ljava/util/Optional;"));
}

jobject platform_unique_id(JNIEnv *jni, jobject descriptor) {
    return java_call(jni, descriptor, "getUniqueId", "()Lorg/junit/platform/engine/UniqueId;");
}

jobject platform_prototypes(JNIEnv *jni, jobject descriptor) {
    if (!java_class_is(jni, descriptor, "Lorg/junit/jupiter/engine/descriptor/ClassTemplateTestDescriptor;"))
        return NULL;
    return java_field(jni, descriptor, "childrenPrototypes", "Ljava/util/List;");
}

static jobjectArray chosen_rows(JNIEnv *jni, jobject template) {
    jobject rows = java_field(jni, template, "childrenPrototypesByIndex", "Ljava/util/Map;");
    return java_to_array(jni, java_call(jni, rows, "values", "()Ljava/util/Collection;"));
}

bool platform_has_chosen_rows(JNIEnv *jni, jobject descriptor) {
    return platform_prototypes(jni, descriptor) && java_length(jni, chosen_rows(jni, descriptor)) > 0;
}

jobjectArray platform_tests_within(JNIEnv *jni, jobject descriptor) {
    jobject prototypes = platform_prototypes(jni, descriptor);
    if (!prototypes)
        return platform_children(jni, descriptor);
    jobject all = java_call(jni, prototypes, "clone", "()" JAVA_OBJECT);
    jobjectArray rows = chosen_rows(jni, descriptor);
    for (jsize i = 0, count = java_length(jni, rows); i < count; i++) {
        jobject tests = java_element(jni, rows, i);
        java_call_boolean(jni, all, "addAll", "(Ljava/util/Collection;)Z", tests);
        java_forget(jni, tests);
    }
    return java_to_array(jni, all);
}

bool platform_is_class(JNIEnv *jni, jobject descriptor) {
    jobject source = platform_source(jni, descriptor);
    bool is_class = java_class_is(jni, source, PLATFORM_SOURCES "ClassSource;");
    java_forget(jni, source);
    return is_class;
}

jobject platform_class_around(JNIEnv *jni, jobject descriptor) {
    jobject at = descriptor ? (*jni)->NewLocalRef(jni, descriptor) : NULL;
    while (at && !platform_is_class(jni, at)) {
        jobject parent = platform_parent(jni, at);
        java_forget(jni, at);
        at = parent;
    }
    return at;
}

static bool append_source_class(JNIEnv *jni, jobject descriptor, Buffer *name) {
    jobject source = platform_source(jni, descriptor);
    bool appended = java_append_result(jni, source, "getClassName", name);
    java_forget(jni, source);
    return appended;
}

/* An inherited @Nested class is named after the class that runs it: Base$Inner becomes Sub$Inner. */
static void rename_nested(JNIEnv *jni, jobject descriptor, Buffer *name, size_t start) {
    size_t kept = 0; /* the length of the name's end that is settled */
    Buffer outer = {0};
    for (jobject at = platform_class_around(jni, descriptor); at;) {
        const char *chars = buffer_as_text(name).chars + start;
        const char *dollar = text_find_last((Text){chars, name->length - start - kept}, '$');
        jobject parent = dollar ? platform_parent(jni, at) : NULL;
        jobject around = platform_class_around(jni, parent);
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

bool platform_append_class(JNIEnv *jni, jobject descriptor, Buffer *name) {
    size_t start = name->length;
    if (!append_source_class(jni, descriptor, name))
        return false;
    if (memchr(name->bytes + start, '$', name->length - start))
        rename_nested(jni, descriptor, name, start);
    return !name->failed;
}

bool platform_is_engine(JNIEnv *jni, jobject descriptor) {
    jobject id = platform_unique_id(jni, descriptor);
    jobject segment = java_call(jni, id, "getLastSegment", "()Lorg/junit/platform/engine/UniqueId$Segment;");
    Buffer type = {0};
    bool is_engine =
        java_append_result(jni, segment, "getType", &type) && text_is(buffer_as_text(&type), "engine");
    buffer_release(&type);
    java_forget(jni, segment);
    java_forget(jni, id);
    return is_engine;
}

bool platform_is_jupiter_root(JNIEnv *jni, jobject descriptor) {
    return java_class_is(jni, descriptor, "Lorg/junit/jupiter/engine/descriptor/JupiterEngineDescriptor;");
}

bool platform_is_testng_root(JNIEnv *jni, jobject descriptor) {
    return java_class_is(jni, descriptor, "Lorg/junit/support/testng/engine/TestNGEngineDescriptor;");
}
