#include "frameworks/junit/junit3.h"

#include "frameworks/common/label.h"
#include "frameworks/junit/annotations.h"
#include "jvm/activities.h"
#include "jvm/java.h"

#define RESULT "junit/framework/TestResult"
#define TEST "(Ljunit/framework/Test;"

static bool is_marked(JNIEnv *jni, jclass type, jobject method_name) {
    jobject method =
        java_call(jni, type, "getMethod", "(" JAVA_STRING "[" JAVA_CLASS ")Ljava/lang/reflect/Method;",
                  method_name, NULL);
    bool marked = has_marker_category(jni, method) || has_marker_category(jni, type);
    java_forget(jni, method);
    return marked;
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
    label->flags = is_marked(jni, type, method) ? SCOPE_ALWAYS : 0;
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

static void on_end(HookCall *call) {
    if (activities_share_run(call->jni, FRAMEWORK_JUNIT3, call->self))
        activity_end(call->jni, call->arguments[0]);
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
