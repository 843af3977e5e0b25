#include "frameworks/testng/testng.h"

#include "base/hash.h"
#include "frameworks/common/key_set.h"
#include "frameworks/testng/classes.h"
#include "frameworks/testng/names.h"
#include "jvm/activities.h"
#include "jvm/java_arrays.h"

#include <stdatomic.h>

#define CONTEXT "Lorg/testng/ITestContext;"

/* The constants of ITestResult. */
enum { RESULT_FAILURE = 2, RESULT_SKIP = 3 };

/* The hashes of the names of ordered classes. */
static KeySet ordered_classes = EMPTY_KEY_SET;
static atomic_bool order_is_unknown, invoker_is_hooked;

jobject testng_run_of(JNIEnv *jni, jobject test_runner) {
    return java_field(jni, test_runner, "m_configuration", "Lorg/testng/internal/IConfiguration;");
}

static bool is_ordered(Text class_name) {
    return order_is_unknown || key_set_has(&ordered_classes, hash_text(class_name, 0));
}

static void note_ordered_classes(JNIEnv *jni, jobject test_runner) {
    jobjectArray methods = java_call(jni, test_runner, "getAllTestMethods", "()[" TESTNG_METHOD);
    TestNgClasses classes = {0};
    bool known = methods != NULL;
    for (jsize i = 0, count = java_length(jni, methods); known && i < count; i++) {
        jobject method = java_element(jni, methods, i);
        known = testng_classes_add(jni, &classes, method);
        java_forget(jni, method);
    }
    testng_classes_link(&classes);
    if (!known)
        order_is_unknown = true;
    const TestNgClass *class;
    for (size_t i = 0; (class = testng_class_at(&classes, i)); i++)
        if (class->ordered)
            key_set_add(&ordered_classes, class->name_hash);
    testng_classes_release(&classes);
}

/* The Platform's engine discovers tests by a dry run, which passes through every hook here. */
static bool is_dry_run(JNIEnv *jni) {
    jobject key = (*jni)->NewStringUTF(jni, "testng.mode.dryrun");
    if (java_threw(jni) || !key)
        return false;
    jobject string =
        java_call_static(jni, "java/lang/System", "getProperty", "(" JAVA_STRING ")" JAVA_STRING, key);
    Buffer value = {0};
    bool dry = java_append_string(jni, string, &value) && text_is(buffer_as_text(&value), "true");
    buffer_release(&value);
    return dry;
}

/* A runner is followed if it is the outermost. `bracketed` tells whether its tests are real. */
static void on_runner_entered(HookCall *call) {
    JNIEnv *jni = call->jni;
    jobject run = testng_run_of(jni, call->self);
    if (!activities_accept(jni, FRAMEWORK_TESTNG, run))
        return;
    bool real = !is_dry_run(jni);
    if (real && agent.options.out)
        note_ordered_classes(jni, call->self);
    activity_begin(jni, call->self, run, (Activity){FRAMEWORK_TESTNG, .bracketed = real}, NULL);
}

static void on_runner_left(HookCall *call) {
    activity_end(call->jni, call->self);
}

/* Rows that a pool runs have no scope around them on their own thread. */
static uint32_t enclosing_scope(JNIEnv *jni, Text name) {
    Activity own;
    Text class_name = name;
    text_split(&name, '#', &class_name);
    return activity_of_thread(jni, &own) ? own.scope : activity_class_scope(class_name);
}

/* `call->self` is a worker or an invoker; both know their runner. */
static void begin(HookCall *call, ScopeKind kind, jobject method, uint64_t row) {
    JNIEnv *jni = call->jni;
    jobject runner = java_field(jni, call->self, "m_testContext", CONTEXT);
    Activity run;
    if (!runner || !activity_find(jni, runner, &run) || !run.bracketed)
        return;
    Label label = {0};
    if (kind == SCOPE_TEST ? testng_label(jni, method, &label)
                           : testng_class_name(jni, method, &label.name)) {
        Text text = buffer_as_text(&label.name);
        Activity own;
        uint32_t parent = kind == SCOPE_TEST              ? enclosing_scope(jni, text)
                          : activity_of_thread(jni, &own) ? own.scope
                                                          : 0;
        label.flags |= kind == SCOPE_CLASS && is_ordered(text) ? SCOPE_ORDERED : 0;
        ScopeStart start = {.kind = kind, .name = text, .row = row, .parent = parent, .flags = label.flags};
        activity_begin(jni, call->self, testng_run_of(jni, runner), run, &start);
    } else {
        activity_fail();
    }
    label_release(&label);
}

static void end(HookCall *call, Outcome outcome) {
    Activity own;
    if (!activity_of_thread(call->jni, &own) || !activity_scope_has_key(call->jni, own.scope, call->self))
        return;
    scope_report(agent.recorder, own.scope, call->threw ? OUTCOME_FAILED : outcome);
    activity_end_scope(call->jni, own.scope);
}

/* A worker has one or more methods of one class, and runs the class's set-up where that is due. */
static void on_worker_entered(HookCall *call) {
    jobject methods = java_call(call->jni, call->self, "getTasks", "()Ljava/util/List;");
    jobject first = java_call(call->jni, methods, "get", "(I)" JAVA_OBJECT, 0);
    if (first)
        begin(call, SCOPE_CLASS, first, 0);
}

static void on_worker_left(HookCall *call) {
    Activity own;
    if (!call->threw && !invoker_is_hooked && activity_of_thread(call->jni, &own) &&
        activity_scope_has_key(call->jni, own.scope, call->self))
        hooks_report_missing("TestNG ran a class through no invoker that the agent knows");
    end(call, OUTCOME_PASSED);
}

/* TestNG also says "skipped" of an attempt that it will retry, and of a test whose set-up failed. */
static Outcome outcome_of(JNIEnv *jni, jobject result) {
    jint status = result ? java_call_int(jni, result, "getStatus", "()I") : RESULT_FAILURE;
    if (status != RESULT_SKIP)
        return status == RESULT_FAILURE ? OUTCOME_FAILED : OUTCOME_PASSED;
    jobject cause = java_call(jni, result, "getThrowable", "()Ljava/lang/Throwable;");
    return !cause || java_call_boolean(jni, cause, "isSkip", "()Z") ? OUTCOME_ABORTED : OUTCOME_FAILED;
}

/* This scope holds what the rows' own scopes do not, such as the data provider. */
static void on_rows_entered(HookCall *call) {
    invoker_is_hooked = true;
    begin(call, SCOPE_TEST, call->arguments[0], 0);
}

static void on_rows_left(HookCall *call) {
    JNIEnv *jni = call->jni;
    jobjectArray results = call->threw ? NULL : java_to_array(jni, call->result);
    bool failed = false;
    for (jsize i = 0, count = java_length(jni, results); i < count && !failed; i++) {
        jobject result = java_element(jni, results, i);
        failed = java_call_int(jni, result, "getStatus", "()I") == RESULT_FAILURE;
        java_forget(jni, result);
    }
    end(call, failed ? OUTCOME_FAILED : OUTCOME_SKIPPED);
}

static uint64_t row_of(jobject instance, jint index) {
    jint identity = 0;
    if (instance && (*agent.jvmti)->GetObjectHashCode(agent.jvmti, instance, &identity) != JVMTI_ERROR_NONE)
        identity = 0;
    return (uint64_t)(uint32_t)identity << 32 | ((uint32_t)index + 1);
}

static void on_row_entered(HookCall *call) {
    JNIEnv *jni = call->jni;
    jobject arguments = call->arguments[0];
    begin(call, SCOPE_TEST, java_call(jni, arguments, "getTestMethod", "()" TESTNG_METHOD),
          row_of(java_call(jni, arguments, "getInstance", "()" JAVA_OBJECT),
                 java_call_int(jni, arguments, "getParametersIndex", "()I")));
}

static void on_version6_row_entered(HookCall *call) {
    begin(call, SCOPE_TEST, call->arguments[1], row_of(call->arguments[0], 0));
}

static void on_row_left(HookCall *call) {
    end(call, call->threw ? OUTCOME_FAILED : outcome_of(call->jni, call->result));
}

#define WORKER_HOOKS(owner)                                                                                  \
    { owner, "run", "()V", .enter = on_worker_entered, .leave = on_worker_left }
#define INVOKER_HOOKS(owner, on_row, always_there)                                                           \
    {owner, "invokeTestMethods", "(" TESTNG_METHOD, .enter = on_rows_entered, .leave = on_rows_left}, {      \
        owner, "invokeMethod", "(", .enter = (on_row), .leave = on_row_left, .required = (always_there)      \
    }

/* From TestNG 7 on, Invoker only delegates. */
const Hook TESTNG_HOOKS[] = {
    {"org/testng/TestRunner", "run", "()V", .enter = on_runner_entered, .leave = on_runner_left},
    WORKER_HOOKS("org/testng/internal/invokers/TestMethodWorker"),
    WORKER_HOOKS("org/testng/internal/TestMethodWorker"),
    INVOKER_HOOKS("org/testng/internal/invokers/TestInvoker", on_row_entered, true),
    INVOKER_HOOKS("org/testng/internal/TestInvoker", on_row_entered, true),
    INVOKER_HOOKS("org/testng/internal/Invoker", on_version6_row_entered, false),
    {0},
};
