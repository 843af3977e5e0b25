#include "frameworks/junit/junit4_plan.h"

#include "frameworks/common/plans.h"
#include "frameworks/common/tree.h"
#include "frameworks/junit/annotations.h"
#include "frameworks/junit/junit3.h"
#include "frameworks/junit/junit4.h"
#include "jvm/activities.h"
#include "jvm/java_arrays.h"

#define JUNIT3_TEST "Ljunit/framework/Test;"

typedef enum {
    PART_SUITE_RUNNER,
    PART_PARENT_RUNNER,
    PART_JUNIT38_RUNNER,
    PART_OTHER_RUNNER,
    PART_DESCRIPTION,
    PART_TEST_SUITE,
    PART_TEST_CASE,
    PART_DECORATOR,
    PART_ADAPTER,
    PART_UNKNOWN,
} Part;

static const char *const SIGNATURES[] = {
    [PART_SUITE_RUNNER] = "Lorg/junit/runners/Suite;",
    [PART_PARENT_RUNNER] = "Lorg/junit/runners/ParentRunner;",
    [PART_JUNIT38_RUNNER] = "Lorg/junit/internal/runners/JUnit38ClassRunner;",
    [PART_OTHER_RUNNER] = "Lorg/junit/runner/Runner;",
    [PART_DESCRIPTION] = JUNIT4_DESCRIPTION,
    [PART_TEST_SUITE] = "Ljunit/framework/TestSuite;",
    [PART_TEST_CASE] = "Ljunit/framework/TestCase;",
    [PART_DECORATOR] = "Ljunit/extensions/TestDecorator;",
    [PART_ADAPTER] = "Ljunit/framework/JUnit4TestAdapter;",
};

/* By the nearest superclass that is one of them. */
static Part part_of(JNIEnv *jni, jobject object) {
    Part part = PART_UNKNOWN;
    jclass type = object ? (*jni)->GetObjectClass(jni, object) : NULL;
    while (type && part == PART_UNKNOWN) {
        char *signature = NULL;
        if ((*agent.jvmti)->GetClassSignature(agent.jvmti, type, &signature, NULL) == JVMTI_ERROR_NONE)
            for (part = 0; part < PART_UNKNOWN && strcmp(signature, SIGNATURES[part]) != 0;)
                part++;
        agent_deallocate(signature);
        jclass above = (*jni)->GetSuperclass(jni, type);
        java_forget(jni, type);
        type = above;
    }
    java_forget(jni, type);
    return part;
}

static jobject wrapped_by(JNIEnv *jni, jobject wrapper, Part part) {
    if (part == PART_JUNIT38_RUNNER) {
        jobject test = java_field(jni, wrapper, "test", JUNIT3_TEST);
        return test ? test : java_field(jni, wrapper, "fTest", JUNIT3_TEST);
    }
    if (part == PART_DECORATOR)
        return java_field(jni, wrapper, "fTest", JUNIT3_TEST);
    if (part == PART_ADAPTER)
        return java_field(jni, wrapper, "fRunner", "Lorg/junit/runner/Runner;");
    return java_call(jni, wrapper, "getDescription", "()" JUNIT4_DESCRIPTION);
}

/* A runner of another kind shows only its description, so it is kept or dropped whole. If it delegates to a
 * ParentRunner, as most do, that one meets the plan when it starts. */
static jobject unwrapped(JNIEnv *jni, jobject node) {
    Part part = part_of(jni, node);
    bool wraps = part == PART_JUNIT38_RUNNER || part == PART_OTHER_RUNNER || part == PART_DECORATOR ||
                 part == PART_ADAPTER;
    if (!wraps)
        return node;
    jobject inner = wrapped_by(jni, node, part);
    java_forget(jni, node);
    return unwrapped(jni, inner);
}

static jobject node_of(JNIEnv *jni, jobject group, jobject child) {
    Part part = part_of(jni, group);
    bool is_runner = part == PART_PARENT_RUNNER || part == PART_SUITE_RUNNER;
    if (is_runner && part_of(jni, child) > PART_OTHER_RUNNER)
        return java_call(jni, group, "describeChild", "(" JAVA_OBJECT ")" JUNIT4_DESCRIPTION, child);
    return unwrapped(jni, child);
}

static jclass class_of_runner(JNIEnv *jni, jobject runner) {
    jobject test_class = java_call(jni, runner, "getTestClass", "()Lorg/junit/runners/model/TestClass;");
    return java_call(jni, test_class, "getJavaClass", "()" JAVA_CLASS);
}

static NodeKind describe_runner(JNIEnv *jni, jobject runner, Label *label) {
    jclass type = class_of_runner(jni, runner);
    java_append_result(jni, type, "getName", &label->name);
    label->flags = junit4_class_flags(jni, type);
    return label->flags & SCOPE_ORDERED ? NODE_WHOLE : NODE_GROUP;
}

static NodeKind describe(JNIEnv *jni, jobject node, Label *label) {
    switch (part_of(jni, node)) {
    case PART_PARENT_RUNNER:
        return describe_runner(jni, node, label);
    case PART_SUITE_RUNNER:
        label->flags = has_marker_category(jni, class_of_runner(jni, node)) ? SCOPE_ALWAYS : 0;
        return NODE_GROUP;
    case PART_TEST_SUITE:
        return NODE_GROUP;
    case PART_DESCRIPTION:
        label->flags = description_has_marker(jni, node) ? SCOPE_ALWAYS : 0;
        if (java_call_boolean(jni, node, "isTest", "()Z") && junit4_test_name(jni, node, &label->name))
            return NODE_TEST;
        return java_append_result(jni, node, "getDisplayName", &label->name) ? NODE_GROUP : NODE_OPAQUE;
    case PART_TEST_CASE:
        return junit3_label(jni, node, label) ? NODE_TEST : NODE_OPAQUE;
    default:
        return NODE_OPAQUE;
    }
}

/* The list's type changed in 4.12 and back in 4.13. Before 4.12 it is mutable, and has another name. */
static jobject runner_children(JNIEnv *jni, jobject runner) {
    jobject list = java_call(jni, runner, "getFilteredChildren", "()Ljava/util/List;");
    return list ? list : java_call(jni, runner, "getFilteredChildren", "()Ljava/util/Collection;");
}

static jobject suite_children(JNIEnv *jni, jobject suite) {
    return java_field(jni, suite, "fTests", "Ljava/util/Vector;");
}

static jobjectArray children(JNIEnv *jni, jobject group) {
    Part part = part_of(jni, group);
    if (part == PART_DESCRIPTION)
        return java_to_array(jni, java_call(jni, group, "getChildren", "()Ljava/util/ArrayList;"));
    return java_to_array(jni,
                         part == PART_TEST_SUITE ? suite_children(jni, group) : runner_children(jni, group));
}

static bool set_field(JNIEnv *jni, jobject object, const char *name, const char *descriptor, jobject value) {
    jclass type = (*jni)->GetObjectClass(jni, object);
    jfieldID field = type ? (*jni)->GetFieldID(jni, type, name, descriptor) : NULL;
    if (java_threw(jni) || !field)
        return false;
    (*jni)->SetObjectField(jni, object, field, value);
    return true;
}

static bool keep(JNIEnv *jni, jobject group, jobjectArray children, const Pick *picks, size_t count) {
    Part part = part_of(jni, group);
    if (part == PART_DESCRIPTION)
        return true;
    jobject list = picks_as_list(jni, children, picks, count);
    if (part == PART_TEST_SUITE)
        return collection_refill(jni, suite_children(jni, group), list);
    return list && (set_field(jni, group, "filteredChildren", "Ljava/util/List;", list) ||
                    set_field(jni, group, "filteredChildren", "Ljava/util/Collection;", list) ||
                    set_field(jni, group, "fFilteredChildren", "Ljava/util/List;", list));
}

static const TreeShape SHAPE = {"JUnit 4", describe, children, node_of, keep, false};

static void apply(HookCall *call, Authority authority) {
    jobject root = unwrapped(call->jni, (*call->jni)->NewLocalRef(call->jni, call->self));
    call->skip = !tree_apply_plan(call->jni, &SHAPE, root, authority);
}

/* A test with a timeout runs on a thread that has no scope of its own. */
static bool works_for_a_test(JNIEnv *jni) {
    Activity own;
    return !activity_of_thread(jni, &own) && activities_include_a_test();
}

/* Vintage has dropped what it can by now, but it ignores the order of descriptors within a class. */
static void on_runner(HookCall *call) {
    if (!plans_schedule())
        return;
    if (activities_accept(call->jni, FRAMEWORK_JUNIT4, call->arguments[0]))
        apply(call, DECIDE_ALL);
    else if (activities_accept(call->jni, FRAMEWORK_PLATFORM, NULL) && !works_for_a_test(call->jni))
        apply(call, DECIDE_NAMED);
}

static void on_suite(HookCall *call) {
    if (plans_schedule() && activities_are_idle())
        apply(call, DECIDE_ALL);
}

const Hook JUNIT_PLAN_HOOKS[] = {
    {"org/junit/runners/ParentRunner", "run", "(" JUNIT4_NOTIFIER, .enter = on_runner, .may_skip = true},
    {"org/junit/internal/runners/JUnit38ClassRunner", "run", "(" JUNIT4_NOTIFIER, .enter = on_runner,
     .may_skip = true},
    {"junit/framework/TestSuite", "run", "(Ljunit/framework/TestResult;", .enter = on_suite,
     .may_skip = true},
    {0},
};
