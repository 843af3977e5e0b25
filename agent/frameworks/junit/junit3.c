#include "frameworks/junit/junit3.h"

#include "frameworks/junit/junit4.h"
#include "jvm/activities.h"
#include "jvm/java.h"

#define RESULT "junit/framework/TestResult"
#define TEST "(Ljunit/framework/Test;"

bool junit3_test_name(JNIEnv *jni, jobject test, Buffer *name) {
    /* The field, since a subclass may override getName. */
    jobject method = java_field(jni, test, "fName", JAVA_STRING);
    jclass type = method ? (*jni)->GetObjectClass(jni, test) : NULL;
    bool named = java_append_result(jni, type, "getName", name);
    buffer_u8(name, '#');
    size_t start = name->length;
    named = named && java_append_string(jni, method, name);
    cut_row_suffix(name, start);
    java_forget(jni, type);
    java_forget(jni, method);
    return named;
}

static void on_start(HookCall *call) {
    Buffer name = {0};
    if (activities_accept(call->jni, FRAMEWORK_JUNIT3, call->self) &&
        junit3_test_name(call->jni, call->arguments[0], &name))
        activity_begin(call->jni, call->arguments[0], call->self, (Activity){.framework = FRAMEWORK_JUNIT3},
                       &(ScopeStart){.kind = SCOPE_TEST, .name = buffer_as_text(&name)});
    buffer_release(&name);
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
    {RESULT, "startTest", TEST, .enter = on_start},
    {RESULT, "endTest", TEST, .enter = on_end},
    {RESULT, "addError", TEST, .enter = on_problem},
    {RESULT, "addFailure", TEST, .enter = on_problem},
    {0},
};
