#include "frameworks/junit/methodless.h"

#include "base/hash.h"
#include "format/records.h"
#include "frameworks/common/key_set.h"
#include "frameworks/junit/cucumber.h"
#include "frameworks/junit/descriptors.h"
#include "jvm/java_arrays.h"

enum { LOCAL_REFERENCES = 64, DEEPEST_TREE = 64 };

/* Hashes. They stay for the life of the JVM, since a retry shows a test without its namesakes. */
static KeySet shared_names = EMPTY_KEY_SET, shared_former_names = EMPTY_KEY_SET;

/* In JUnit 4 brackets hold a row, which may have an identity hash in it. */
static bool has_rows_in_brackets(JNIEnv *jni, jobject descriptor) {
    return java_class_is(jni, descriptor, "Lorg/junit/vintage/engine/descriptor/VintageTestDescriptor;");
}

static bool append_step(JNIEnv *jni, jobject descriptor, Buffer *name) {
    bool has_owner = name->length > 0, is_first = has_owner && !memchr(name->bytes, '#', name->length);
    size_t before = name->length;
    buffer_append_text(name, text_of(is_first ? "#" : has_owner ? " > " : ""));
    size_t start = name->length;
    if (!java_append_result(jni, descriptor, "getDisplayName", name))
        return false;
    if (!has_rows_in_brackets(jni, descriptor))
        return true;
    cut_row_suffix(name, start);
    if (start < name->length && name->bytes[start] == '[' &&
        java_call_boolean(jni, descriptor, "isContainer", "()Z"))
        name->length = before;
    return true;
}

/* An engine's own name counts only for a test that is right below it. */
static bool append_path(JNIEnv *jni, jobject descriptor, int depth, Buffer *name) {
    if (depth > 0 && platform_is_class(jni, descriptor))
        return platform_append_class(jni, descriptor, name);
    if (depth == DEEPEST_TREE || (*jni)->PushLocalFrame(jni, LOCAL_REFERENCES) != JNI_OK)
        return !java_threw(jni) && depth == DEEPEST_TREE;
    jobject parent = platform_parent(jni, descriptor);
    bool is_engine = !parent || platform_is_engine(jni, descriptor);
    bool named = (!parent || append_path(jni, parent, depth + 1, name)) &&
                 ((is_engine && (depth > 1 || name->length > 0)) || append_step(jni, descriptor, name));
    (*jni)->PopLocalFrame(jni, NULL);
    return named;
}

static bool append_former_name(JNIEnv *jni, jobject descriptor, jobject class, Buffer *name) {
    if (!(class ? platform_append_class(jni, class, name)
                : java_append_result(jni, platform_parent(jni, descriptor), "getDisplayName", name)))
        return false;
    buffer_u8(name, '#');
    size_t start = name->length;
    bool appended = java_append_result(jni, descriptor, "getDisplayName", name);
    cut_row_suffix(name, start);
    return appended;
}

/* Also tells whether nothing but its id can set the test apart from a namesake. */
static bool append_names(JNIEnv *jni, jobject descriptor, Label *label, bool *needs_id) {
    jobject class = platform_class_around(jni, platform_parent(jni, descriptor));
    jobject pickle = cucumber_pickle(jni, descriptor);
    *needs_id = !pickle && !has_rows_in_brackets(jni, descriptor);
    if (!append_former_name(jni, descriptor, class, &label->former_name))
        return false;
    if (!pickle)
        return append_path(jni, descriptor, 0, &label->name);
    return (!class || platform_append_class(jni, class, &label->name)) &&
           cucumber_label(jni, descriptor, pickle, label);
}

static bool append_id(JNIEnv *jni, jobject descriptor, Buffer *name) {
    jobject segments =
        java_call(jni, platform_unique_id(jni, descriptor), "getSegments", "()Ljava/util/List;");
    jobjectArray array = java_to_array(jni, segments);
    Buffer id = {0};
    bool appended = true;
    for (jsize i = 0, count = java_length(jni, array); appended && i < count; i++) {
        jobject segment = java_element(jni, array, i);
        appended = java_append_result(jni, segment, "getValue", &id);
        buffer_u8(&id, '/');
        java_forget(jni, segment);
    }
    append_distinction(name, "id", buffer_as_text(&id));
    buffer_release(&id);
    return array && appended;
}

static uint64_t key_of(const Buffer *name) {
    return hash_text(buffer_as_text(name), 0);
}

bool methodless_label(JNIEnv *jni, jobject descriptor, Label *label) {
    bool needs_id;
    if (!append_names(jni, descriptor, label, &needs_id) ||
        (needs_id && key_set_has(&shared_names, key_of(&label->name)) &&
         !append_id(jni, descriptor, &label->name)))
        return false;
    if (text_equal(buffer_as_text(&label->name), buffer_as_text(&label->former_name)))
        buffer_clear(&label->former_name);
    else if (key_set_has(&shared_former_names, key_of(&label->former_name)))
        label->flags |= SCOPE_SHARES_FORMER_NAME;
    return !label->name.failed;
}

typedef struct {
    KeySet names, former_names;
    Label label;
} Survey;

static void note_test(JNIEnv *jni, jobject descriptor, Survey *survey) {
    bool needs_id;
    label_clear(&survey->label);
    if (!append_names(jni, descriptor, &survey->label, &needs_id))
        return;
    uint64_t name = key_of(&survey->label.name), former = key_of(&survey->label.former_name);
    bool is_namesake = key_set_add(&survey->names, name);
    if (is_namesake)
        key_set_add(&shared_names, name);
    if (key_set_add(&survey->former_names, former) && (needs_id || !is_namesake))
        key_set_add(&shared_former_names, former);
}

static void survey_below(JNIEnv *jni, jobject descriptor, int depth, Survey *survey) {
    if (platform_is_jupiter_root(jni, descriptor) || platform_is_testng_root(jni, descriptor) ||
        java_class_is(jni, platform_source(jni, descriptor), PLATFORM_SOURCES "MethodSource;"))
        return;
    if (!java_call_boolean(jni, descriptor, "isContainer", "()Z")) {
        note_test(jni, descriptor, survey);
        return;
    }
    jobjectArray children = depth < DEEPEST_TREE ? platform_children(jni, descriptor) : NULL;
    for (jsize i = 0, count = java_length(jni, children); i < count; i++) {
        if ((*jni)->PushLocalFrame(jni, LOCAL_REFERENCES) != JNI_OK) {
            java_threw(jni);
            return;
        }
        survey_below(jni, java_element(jni, children, i), depth + 1, survey);
        (*jni)->PopLocalFrame(jni, NULL);
    }
}

void methodless_survey(JNIEnv *jni, jobject root) {
    Survey survey = {.names = EMPTY_KEY_SET, .former_names = EMPTY_KEY_SET};
    survey_below(jni, root, 0, &survey);
    key_set_release(&survey.names);
    key_set_release(&survey.former_names);
    label_release(&survey.label);
}
