#include "frameworks/junit/annotations.h"

#include "frameworks/common/label.h"
#include "jvm/java_arrays.h"

#define ANNOTATIONS "[Ljava/lang/annotation/Annotation;"

enum { DEEPEST_COMPOSITION = 3, DEEPEST_HIERARCHY = 16, LOCAL_REFERENCES = 16 };

typedef struct Search Search;
typedef bool ElementTest(const Search *search, jobject element, int depth);

struct Search {
    JNIEnv *jni;
    bool (*wants)(JNIEnv *jni, Text type_name, jobject annotation);
    ElementTest *of_type; /* asked of a class and each of its supertypes */
};

static bool any_element(const Search *search, jobjectArray array, ElementTest *test, int depth) {
    bool found = false;
    for (jsize i = 0, count = java_length(search->jni, array); i < count && !found; i++) {
        jobject element = java_element(search->jni, array, i);
        found = test(search, element, depth);
        java_forget(search->jni, element);
    }
    java_forget(search->jni, array);
    return found;
}

static bool in_hierarchy(const Search *search, jobject type, int depth) {
    JNIEnv *jni = search->jni;
    if (!type || depth > DEEPEST_HIERARCHY)
        return false;
    if ((*jni)->PushLocalFrame(jni, LOCAL_REFERENCES) != JNI_OK)
        return java_threw(jni);
    bool found =
        search->of_type(search, type, 0) ||
        in_hierarchy(search, (*jni)->GetSuperclass(jni, type), depth + 1) ||
        any_element(search, java_call(jni, type, "getInterfaces", "()[" JAVA_CLASS), in_hierarchy, depth + 1);
    (*jni)->PopLocalFrame(jni, NULL);
    return found;
}

static bool may_be_composed(Text name) {
    return !text_starts_with(name, "java.") && !text_starts_with(name, "kotlin.") &&
           !text_starts_with(name, "org.junit.") && !text_starts_with(name, "org.apiguardian.");
}

static bool declares_wanted(const Search *search, jobject element, int depth);

static bool is_wanted(const Search *search, jobject annotation, int depth) {
    jclass type = java_call(search->jni, annotation, "annotationType", "()" JAVA_CLASS);
    Buffer name = {0};
    bool found = java_append_result(search->jni, type, "getName", &name) &&
                 (search->wants(search->jni, buffer_as_text(&name), annotation) ||
                  (depth < DEEPEST_COMPOSITION && may_be_composed(buffer_as_text(&name)) &&
                   declares_wanted(search, type, depth + 1)));
    buffer_release(&name);
    java_forget(search->jni, type);
    return found;
}

static bool declares_wanted(const Search *search, jobject element, int depth) {
    jobjectArray annotations = java_call(search->jni, element, "getDeclaredAnnotations", "()" ANNOTATIONS);
    return any_element(search, annotations, is_wanted, depth);
}

static bool is_annotated(const Search *search, jobject element) {
    return java_class_is(search->jni, element, JAVA_CLASS) ? in_hierarchy(search, element, 0)
                                                           : declares_wanted(search, element, 0);
}

static bool wants_orderer(JNIEnv *jni, Text name, jobject annotation) {
    (void)jni, (void)annotation;
    return text_is(name, "org.junit.jupiter.api.TestMethodOrder") ||
           text_is(name, "org.junit.jupiter.api.TestClassOrder") ||
           text_is(name, "org.junit.FixMethodOrder") || text_is(name, "org.junit.runner.OrderWith") ||
           text_is(name, "spock.lang.Stepwise");
}

bool class_declares_order(JNIEnv *jni, jclass type) {
    return is_annotated(&(Search){jni, wants_orderer, declares_wanted}, type);
}

static bool wants_order(JNIEnv *jni, Text name, jobject annotation) {
    (void)jni, (void)annotation;
    return text_is(name, "org.junit.jupiter.api.Order");
}

bool has_order_annotation(JNIEnv *jni, jobject class_or_method) {
    return is_annotated(&(Search){jni, wants_order, declares_wanted}, class_or_method);
}

static bool is_marker(const Search *search, jobject category, int depth) {
    (void)depth;
    Buffer name = {0};
    bool found =
        java_append_result(search->jni, category, "getName", &name) && spells_marker(buffer_as_text(&name));
    buffer_release(&name);
    return found;
}

/* A category stands for its supertypes as well. */
static bool wants_marker(JNIEnv *jni, Text name, jobject annotation) {
    return text_is(name, "org.junit.experimental.categories.Category") &&
           any_element(&(Search){jni, NULL, is_marker}, java_call(jni, annotation, "value", "()[" JAVA_CLASS),
                       in_hierarchy, 0);
}

bool has_marker_category(JNIEnv *jni, jobject class_or_method) {
    return is_annotated(&(Search){jni, wants_marker, declares_wanted}, class_or_method);
}

bool description_has_marker(JNIEnv *jni, jobject description) {
    jobjectArray annotations = java_field(jni, description, "fAnnotations", ANNOTATIONS);
    return any_element(&(Search){jni, wants_marker, declares_wanted}, annotations, is_wanted, 0);
}
