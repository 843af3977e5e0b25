#include "frameworks/junit/platform.h"
#include "frameworks/common/stopping.h"

#include "base/hash.h"
#include "frameworks/common/key_set.h"
#include "frameworks/junit/descriptors.h"
#include "frameworks/junit/platform_names.h"
#include "jvm/activities.h"
#include "jvm/java.h"
#include "jvm/probe.h"

#define ADAPTER "org/junit/platform/launcher/core/ExecutionListenerAdapter"

/* The constants of TestExecutionResult.Status. */
enum { STATUS_SUCCESSFUL, STATUS_ABORTED, STATUS_FAILED };

/* The open scopes whose end the launcher has reported. */
static KeySet reported = EMPTY_KEY_SET;

static uint64_t row_of(JNIEnv *jni, jobject descriptor) {
    return (uint32_t)java_call_int(jni, platform_unique_id(jni, descriptor), "hashCode", "()I");
}

/* Rows and dynamic tests are part of their test. One that another thread runs needs a scope of its own,
 * under the same name, and the engine adds them up. */
static DescriptorKind describe_row(JNIEnv *jni, jobject descriptor, const Activity *parent, Label *label) {
    if (thread_scope(jni) == parent->scope)
        return DESCRIBES_GROUP;
    jobject test = platform_parent(jni, descriptor);
    for (Activity above;;) {
        jobject next = platform_parent(jni, test);
        if (!next || !activity_find(jni, next, &above) || !above.in_test)
            return platform_describe(jni, test, label);
        java_forget(jni, test);
        test = next;
    }
}

static void begin_below(JNIEnv *jni, jobject descriptor, Activity activity) {
    Label label = {0};
    DescriptorKind kind = activity.in_test ? describe_row(jni, descriptor, &activity, &label)
                                           : platform_describe(jni, descriptor, &label);
    ScopeStart start = {.name = buffer_as_text(&label.name),
                        .parent = activity.scope,
                        .flags = label.flags,
                        .former_name = buffer_as_text(&label.former_name)};
    /* Each invocation of a class template names its class again. */
    if (kind == DESCRIBES_CLASS && hash_text(start.name, 0) == activity.name_hash &&
        thread_scope(jni) == activity.scope)
        kind = DESCRIBES_GROUP;
    if (kind == DESCRIBES_UNKNOWN)
        activity_fail();
    if (kind == DESCRIBES_CLASS) {
        start.kind = SCOPE_CLASS;
    } else if (kind == DESCRIBES_TEST) {
        start.kind = SCOPE_TEST;
        start.row = row_of(jni, descriptor);
    }
    activity_begin(jni, descriptor, NULL, activity,
                   kind == DESCRIBES_CLASS || kind == DESCRIBES_TEST ? &start : NULL);
    label_release(&label);
}

/* A suite reports each descriptor twice. A launcher inside a test has a root that is not followed, and so
 * nothing below it is. */
static void begin(JNIEnv *jni, jobject descriptor, bool bracketed) {
    Activity activity = {.framework = FRAMEWORK_PLATFORM};
    if (!descriptor || activity_find(jni, descriptor, &activity))
        return;
    jobject parent = platform_parent(jni, descriptor);
    if (parent ? !activity_find(jni, parent, &activity)
               : !activities_are_idle() || platform_is_testng_root(jni, descriptor))
        return;
    activity.bracketed = bracketed;
    if (parent)
        begin_below(jni, descriptor, activity);
    else
        activity_begin(jni, descriptor, NULL, activity, NULL);
}

static void on_started(HookCall *call) {
    begin(call->jni, call->arguments[0], false);
}

static void end_or_await_task(JNIEnv *jni, jobject descriptor, const Activity *activity) {
    if (!activity->bracketed)
        activity_end(jni, descriptor);
    else if (activity->owns_scope)
        key_set_add(&reported, activity->scope);
}

static void on_finished(HookCall *call) {
    JNIEnv *jni = call->jni;
    Activity activity;
    if (!activity_find(jni, call->arguments[0], &activity))
        return;
    jobject status = java_call(jni, call->arguments[1], "getStatus",
                               "()Lorg/junit/platform/engine/TestExecutionResult$Status;");
    jint ordinal = status ? java_call_int(jni, status, "ordinal", "()I") : STATUS_FAILED;
    /* A template succeeds even if all its rows were aborted, so its own success is not news. */
    if (ordinal != STATUS_SUCCESSFUL)
        scope_report(agent.recorder, activity.scope,
                     ordinal == STATUS_ABORTED ? OUTCOME_ABORTED : OUTCOME_FAILED);
    else if (!activity.owns_scope)
        scope_report(agent.recorder, activity.scope, OUTCOME_PASSED);
    end_or_await_task(jni, call->arguments[0], &activity);
}

static void on_skipped(HookCall *call) {
    begin(call->jni, call->arguments[0], false);
    Activity activity;
    if (!activity_find(call->jni, call->arguments[0], &activity))
        return;
    if (activity.owns_scope || activity.in_test)
        scope_report(agent.recorder, activity.scope, OUTCOME_SKIPPED);
    end_or_await_task(call->jni, call->arguments[0], &activity);
}

static jobject descriptor_of_task(const HookCall *call) {
    return java_field(call->jni, call->self, "testDescriptor", PLATFORM_DESCRIPTOR);
}

/* Jupiter builds the test's instance before it reports the start; the task encloses both. */
static void on_task_entered(HookCall *call) {
    begin(call->jni, descriptor_of_task(call), true);
}

static void on_task_left(HookCall *call) {
    jobject descriptor = descriptor_of_task(call);
    Activity activity;
    if (!activity_find(call->jni, descriptor, &activity))
        return;
    bool unreported = activity.owns_scope && !key_set_remove(&reported, activity.scope);
    if (call->threw) {
        scope_report(agent.recorder, activity.scope, OUTCOME_FAILED);
    } else if (unreported) {
        scope_report(agent.recorder, activity.scope, OUTCOME_ABORTED);
        hooks_report_missing("the JUnit Platform reported no outcome through ExecutionListenerAdapter");
    }
    activity_end(call->jni, descriptor);
}

const Hook PLATFORM_HOOKS[] = {
    {ADAPTER, "executionStarted", "(" PLATFORM_DESCRIPTOR, .enter = on_started, .required = true},
    {ADAPTER, "executionFinished", "(" PLATFORM_DESCRIPTOR, .enter = on_finished, .required = true},
    {ADAPTER, "executionSkipped", "(" PLATFORM_DESCRIPTOR, .enter = on_skipped, .required = true},
    {"org/junit/platform/engine/RegularCancellationToken", "cancel", "()", .enter = on_run_stopped},
    {"org/junit/platform/engine/support/hierarchical/NodeTestTask", "execute", "()", .enter = on_task_entered,
     .leave = on_task_left},
    {0},
};
