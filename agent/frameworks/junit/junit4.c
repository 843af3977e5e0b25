#include "frameworks/junit/junit4.h"
#include "frameworks/common/stopping.h"

#include "base/hash.h"
#include "frameworks/common/finds.h"
#include "frameworks/common/label.h"
#include "frameworks/junit/annotations.h"
#include "jvm/activities.h"
#include "jvm/java.h"

#define NOTIFIER "org/junit/runner/notification/RunNotifier"
#define FAILURE "Lorg/junit/runner/notification/Failure;"

/* A description reads method(class). Its getters are slower than its fields, which serialization has frozen.
 */
bool junit4_test_name(JNIEnv *jni, jobject description, Buffer *name) {
    Buffer display = {0};
    jobject string = java_field(jni, description, "fDisplayName", JAVA_STRING);
    java_append_string(jni, string, &display);
    java_forget(jni, string);
    Text text = buffer_as_text(&display);
    const char *open = text_ends_with(text, ")") ? text_find_last(text, '(') : NULL;
    if (open) {
        size_t method_length = (size_t)(open - text.chars);
        buffer_append(name, open + 1, text.length - method_length - 2);
        buffer_u8(name, '#');
        size_t start = name->length;
        buffer_append(name, text.chars, method_length);
        cut_row_suffix(name, start);
    }
    buffer_release(&display);
    return open && !name->failed;
}

uint32_t junit4_class_flags(JNIEnv *jni, jclass type) {
    return (class_declares_order(jni, type) ? SCOPE_ORDERED : 0U) |
           (has_marker_category(jni, type) ? SCOPE_ALWAYS : 0U);
}

/* Under Surefire's `parallel`, a class's tests run on other threads than the class. */
static uint32_t enclosing_scope(JNIEnv *jni, Text name) {
    Activity own;
    Text class_name = name;
    text_split(&name, '#', &class_name);
    return activity_of_thread(jni, &own) ? own.scope : activity_class_scope(class_name);
}

static void begin_test(JNIEnv *jni, jobject key, jobject notifier, jobject description, bool bracketed) {
    Buffer name = {0};
    if (junit4_test_name(jni, description, &name)) {
        ScopeStart start = {.kind = SCOPE_TEST,
                            .name = buffer_as_text(&name),
                            .row = (uint32_t)java_call_int(jni, description, "hashCode", "()I"),
                            .parent = enclosing_scope(jni, buffer_as_text(&name)),
                            .flags = description_has_marker(jni, description) ? SCOPE_ALWAYS : 0};
        finds_note_test(start.name);
        activity_begin(jni, key, notifier, (Activity){FRAMEWORK_JUNIT4, .bracketed = bracketed}, &start);
    }
    buffer_release(&name);
}

/* Runners make a new Description for each event, so a test is found by its thread and its name. */
static bool running_test(JNIEnv *jni, jobject notifier, jobject description, Activity *activity) {
    if (!activity_of_thread(jni, activity) || activity->framework != FRAMEWORK_JUNIT4 ||
        !activities_share_run(jni, FRAMEWORK_JUNIT4, notifier))
        return false;
    Buffer name = {0};
    bool same = activity->in_test && junit4_test_name(jni, description, &name) &&
                hash_text(buffer_as_text(&name), 0) == activity->name_hash;
    buffer_release(&name);
    return same;
}

static void on_test_started(HookCall *call) {
    if (activities_accept(call->jni, FRAMEWORK_JUNIT4, call->self))
        begin_test(call->jni, call->arguments[0], call->self, call->arguments[0], false);
}

static void on_test_finished(HookCall *call) {
    Activity activity;
    if (activity_find(call->jni, call->arguments[0], &activity) && activity.framework == FRAMEWORK_JUNIT4)
        activity_end(call->jni, call->arguments[0]);
    else if (running_test(call->jni, call->self, call->arguments[0], &activity) && !activity.bracketed)
        activity_end_scope(call->jni, activity.scope);
}

/* A failure outside any test is its class's. */
static void report(HookCall *call, jobject description, Outcome outcome) {
    JNIEnv *jni = call->jni;
    Activity activity;
    if (activities_share_run(jni, FRAMEWORK_JUNIT4, call->self) &&
        (activity_find(jni, description, &activity) || activity_of_thread(jni, &activity)))
        scope_report(agent.recorder, activity.scope, outcome);
}

static jobject description_of_failure(const HookCall *call) {
    return java_call(call->jni, call->arguments[0], "getDescription", "()" JUNIT4_DESCRIPTION);
}

static void on_failure(HookCall *call) {
    report(call, description_of_failure(call), OUTCOME_FAILED);
}

static void on_assumption_failed(HookCall *call) {
    report(call, description_of_failure(call), OUTCOME_ABORTED);
}

static void on_ignored(HookCall *call) {
    JNIEnv *jni = call->jni;
    jobject description = call->arguments[0];
    Activity activity;
    if (running_test(jni, call->self, description, &activity)) {
        scope_report(agent.recorder, activity.scope, OUTCOME_SKIPPED);
    } else if (activities_accept(jni, FRAMEWORK_JUNIT4, call->self)) {
        begin_test(jni, description, call->self, description, false);
        if (activity_find(jni, description, &activity))
            scope_report(agent.recorder, activity.scope, OUTCOME_SKIPPED);
        activity_end(jni, description);
    }
}

/* Before 4.13 the test's instance is built ahead of the start event; runChild encloses both. Its runner
 * is the key, so that the exit can find it: with the thread, since one runner may serve several. */
static void on_child_entered(HookCall *call) {
    JNIEnv *jni = call->jni;
    if (!activities_accept(jni, FRAMEWORK_JUNIT4, call->arguments[1]))
        return;
    jobject description = java_call(jni, call->self, "describeChild", "(" JAVA_OBJECT ")" JUNIT4_DESCRIPTION,
                                    call->arguments[0]);
    if (description)
        begin_test(jni, call->self, call->arguments[1], description, true);
}

static void on_runner_left(HookCall *call) {
    Activity activity;
    if (!activity_of_thread(call->jni, &activity) || !activity.bracketed ||
        !activity_scope_has_key(call->jni, activity.scope, call->self))
        return;
    if (call->threw)
        scope_report(agent.recorder, activity.scope, OUTCOME_FAILED);
    activity_end_scope(call->jni, activity.scope);
}

static void on_child_left(HookCall *call) {
    Activity activity;
    if (activity_of_thread(call->jni, &activity) && activity.in_test)
        on_runner_left(call);
}

static void begin_class(HookCall *call, jclass type, Text name) {
    ScopeStart start = {.kind = SCOPE_CLASS,
                        .name = name,
                        .parent = enclosing_scope(call->jni, name),
                        .flags = junit4_class_flags(call->jni, type)};
    activity_begin(call->jni, call->self, call->arguments[0], (Activity){FRAMEWORK_JUNIT4, .bracketed = true},
                   &start);
}

/* A suite that JUnitCore or Surefire makes for its list of classes has no class, and is no scope. */
static void on_parent_runner_entered(HookCall *call) {
    JNIEnv *jni = call->jni;
    if (!activities_accept(jni, FRAMEWORK_JUNIT4, call->arguments[0]))
        return;
    jobject test_class = java_call(jni, call->self, "getTestClass", "()Lorg/junit/runners/model/TestClass;");
    jclass type = java_call(jni, test_class, "getJavaClass", "()" JAVA_CLASS);
    Buffer name = {0};
    if (java_append_result(jni, type, "getName", &name))
        begin_class(call, type, buffer_as_text(&name));
    buffer_release(&name);
}

static void on_junit38_runner_entered(HookCall *call) {
    JNIEnv *jni = call->jni;
    if (!activities_accept(jni, FRAMEWORK_JUNIT4, call->arguments[0]))
        return;
    jobject description = java_call(jni, call->self, "getDescription", "()" JUNIT4_DESCRIPTION);
    Buffer name = {0};
    if (java_append_result(jni, description, "getDisplayName", &name))
        begin_class(call, NULL, buffer_as_text(&name));
    buffer_release(&name);
}

const Hook JUNIT4_HOOKS[] = {
    {NOTIFIER, "fireTestStarted", "(" JUNIT4_DESCRIPTION, .enter = on_test_started, .required = true},
    {NOTIFIER, "fireTestFinished", "(" JUNIT4_DESCRIPTION, .enter = on_test_finished, .required = true},
    {NOTIFIER, "fireTestIgnored", "(" JUNIT4_DESCRIPTION, .enter = on_ignored},
    {NOTIFIER, "fireTestFailure", "(" FAILURE, .enter = on_failure, .required = true},
    {NOTIFIER, "fireTestAssumptionFailed", "(" FAILURE, .enter = on_assumption_failed},
    {NOTIFIER, "pleaseStop", "()", .enter = on_run_stopped},
    {"org/junit/runners/BlockJUnit4ClassRunner", "runChild", "(", .enter = on_child_entered,
     .leave = on_child_left},
    {"org/junit/runners/ParentRunner", "run", "(" JUNIT4_NOTIFIER, .enter = on_parent_runner_entered,
     .leave = on_runner_left},
    {"org/junit/internal/runners/JUnit38ClassRunner", "run", "(" JUNIT4_NOTIFIER,
     .enter = on_junit38_runner_entered, .leave = on_runner_left},
    {0},
};
