#include "frameworks/junit/junit3.h"

#include "base/hash.h"
#include "frameworks/common/key_set.h"
#include "frameworks/common/label.h"
#include "frameworks/junit/annotations.h"
#include "jvm/activities.h"
#include "jvm/java_arrays.h"

#define RESULT "junit/framework/TestResult"
#define TEST "(Ljunit/framework/Test;"

/* Hashes of names. Suites of this age have tens of thousands of tests, so each class is searched once. */
static KeySet searched_classes = EMPTY_KEY_SET, marked = EMPTY_KEY_SET;

static uint64_t key_of(Text class_name, Text method) {
    return hash_text(method, hash_text(class_name, 0));
}

static void search_class(JNIEnv *jni, jclass type, Text class_name) {
    bool whole = has_marker_category(jni, type);
    jobjectArray methods = java_call(jni, type, "getMethods", "()[Ljava/lang/reflect/Method;");
    Buffer name = {0};
    for (jsize i = 0, count = java_length(jni, methods); i < count; i++) {
        jobject method = java_element(jni, methods, i);
        buffer_clear(&name);
        if ((whole || has_marker_category(jni, method)) && java_append_result(jni, method, "getName", &name))
            key_set_add(&marked, key_of(class_name, buffer_as_text(&name)));
        java_forget(jni, method);
    }
    buffer_release(&name);
    java_forget(jni, methods);
    key_set_add(&searched_classes, hash_text(class_name, 0));
}

static bool is_marked(JNIEnv *jni, jclass type, Text name) {
    Text class_name = name;
    text_split(&name, '#', &class_name);
    if (!key_set_has(&searched_classes, hash_text(class_name, 0)))
        search_class(jni, type, class_name);
    return key_set_has(&marked, key_of(class_name, name));
}

bool junit3_label(JNIEnv *jni, jobject test, Label *label) {
    /* The field, since a subclass may override getName. */
    jobject method = java_field(jni, test, "fName", JAVA_STRING);
    jclass type = method ? (*jni)->GetObjectClass(jni, test) : NULL;
    bool named = java_append_result(jni, type, "getName", &label->name);
    buffer_u8(&label->name, '#');
    size_t start = label->name.length;
    named = named && java_append_string(jni, method, &label->name);
    cut_row_suffix(&label->name, start);
    label->flags = named && is_marked(jni, type, buffer_as_text(&label->name)) ? SCOPE_ALWAYS : 0;
    java_forget(jni, type);
    java_forget(jni, method);
    return named;
}

static void on_start(HookCall *call) {
    Label label = {0};
    if (activities_accept(call->jni, FRAMEWORK_JUNIT3, call->self) &&
        junit3_label(call->jni, call->arguments[0], &label))
        activity_begin(
            call->jni, call->arguments[0], call->self, (Activity){.framework = FRAMEWORK_JUNIT3},
            &(ScopeStart){.kind = SCOPE_TEST, .name = buffer_as_text(&label.name), .flags = label.flags});
    label_release(&label);
}

/* Where JUnit 4 runs the test, its events do not show the categories. */
static void pass_on_marker(JNIEnv *jni, jobject test) {
    Activity own;
    Label label = {0};
    if (activity_of_thread(jni, &own) && own.framework == FRAMEWORK_JUNIT4 &&
        junit3_label(jni, test, &label) && label.flags &&
        hash_text(buffer_as_text(&label.name), 0) == own.name_hash)
        scope_add_flags(agent.recorder, own.scope, label.flags);
    label_release(&label);
}

static void on_end(HookCall *call) {
    if (activities_share_run(call->jni, FRAMEWORK_JUNIT3, call->self))
        activity_end(call->jni, call->arguments[0]);
    else
        pass_on_marker(call->jni, call->arguments[0]);
}

static void on_problem(HookCall *call) {
    Activity activity;
    if (activities_share_run(call->jni, FRAMEWORK_JUNIT3, call->self) &&
        activity_find(call->jni, call->arguments[0], &activity))
        scope_report(agent.recorder, activity.scope, OUTCOME_FAILED);
}

const Hook JUNIT3_HOOKS[] = {
    {RESULT, "startTest", TEST, .enter = on_start, .required = true},
    {RESULT, "endTest", TEST, .enter = on_end, .required = true},
    {RESULT, "addError", TEST, .enter = on_problem, .required = true},
    {RESULT, "addFailure", TEST, .enter = on_problem, .required = true},
    {0},
};
