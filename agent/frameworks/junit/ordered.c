#include "frameworks/junit/ordered.h"

#include "jvm/java.h"

enum { DEEPEST_COMPOSITION = 3, DEEPEST_HIERARCHY = 16, LOCAL_REFERENCES = 16 };

static bool is_ordering_annotation(Text name) {
    return text_is(name, "org.junit.jupiter.api.TestMethodOrder") ||
           text_is(name, "org.junit.FixMethodOrder") || text_is(name, "org.junit.runner.OrderWith") ||
           text_is(name, "spock.lang.Stepwise");
}

static bool may_be_composed(Text name) {
    return !text_starts_with(name, "java.") && !text_starts_with(name, "kotlin.") &&
           !text_starts_with(name, "org.junit.") && !text_starts_with(name, "org.apiguardian.");
}

typedef bool ElementTest(JNIEnv *jni, jobject element, int depth);

static bool any_element(JNIEnv *jni, jobjectArray array, ElementTest *test, int depth) {
    bool found = false;
    for (jsize i = 0, count = array ? (*jni)->GetArrayLength(jni, array) : 0; i < count && !found; i++) {
        jobject element = (*jni)->GetObjectArrayElement(jni, array, i);
        found = !java_threw(jni) && test(jni, element, depth);
        java_forget(jni, element);
    }
    java_forget(jni, array);
    return found;
}

static jobjectArray annotations_of(JNIEnv *jni, jclass type) {
    return java_call(jni, type, "getDeclaredAnnotations", "()[Ljava/lang/annotation/Annotation;");
}

static bool annotation_orders(JNIEnv *jni, jobject annotation, int depth) {
    jclass type = java_call(jni, annotation, "annotationType", "()" JAVA_CLASS);
    Buffer name = {0};
    bool found = java_append_result(jni, type, "getName", &name) &&
                 (is_ordering_annotation(buffer_as_text(&name)) ||
                  (depth < DEEPEST_COMPOSITION && may_be_composed(buffer_as_text(&name)) &&
                   any_element(jni, annotations_of(jni, type), annotation_orders, depth + 1)));
    buffer_release(&name);
    java_forget(jni, type);
    return found;
}

static bool type_orders(JNIEnv *jni, jobject type, int depth) {
    if (!type || depth > DEEPEST_HIERARCHY)
        return false;
    if ((*jni)->PushLocalFrame(jni, LOCAL_REFERENCES) != JNI_OK)
        return java_threw(jni);
    bool found =
        any_element(jni, annotations_of(jni, type), annotation_orders, 0) ||
        type_orders(jni, (*jni)->GetSuperclass(jni, type), depth + 1) ||
        any_element(jni, java_call(jni, type, "getInterfaces", "()[" JAVA_CLASS), type_orders, depth + 1);
    (*jni)->PopLocalFrame(jni, NULL);
    return found;
}

bool class_declares_order(JNIEnv *jni, jclass type) {
    return type_orders(jni, type, 0);
}
