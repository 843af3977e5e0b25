#include "frameworks/junit/platform_plan.h"

#include "frameworks/common/plans.h"
#include "frameworks/common/tree.h"
#include "frameworks/junit/descriptors.h"
#include "frameworks/junit/jupiter_order.h"
#include "frameworks/junit/methodless.h"
#include "frameworks/junit/platform_names.h"
#include "jvm/activities.h"
#include "jvm/java_arrays.h"

#include <stdlib.h>

static NodeKind describe(JNIEnv *jni, jobject descriptor, Label *label) {
    if (platform_is_testng_root(jni, descriptor))
        return NODE_OPAQUE;
    switch (platform_describe(jni, descriptor, label)) {
    case DESCRIBES_TEST:
        return NODE_TEST;
    case DESCRIBES_CLASS:
        return label->flags & SCOPE_ORDERED || platform_has_chosen_rows(jni, descriptor) ? NODE_WHOLE
                                                                                         : NODE_GROUP;
    case DESCRIBES_GROUP:
        return jupiter_orders_classes(jni, descriptor) ? NODE_SEQUENCE : NODE_GROUP;
    default:
        return NODE_OPAQUE;
    }
}

/* Vintage passes removeFromHierarchy on to the JUnit 4 runner as a filter; removeChild it would not. */
static bool drop_unpicked(JNIEnv *jni, jobjectArray children, const Pick *picks, size_t count) {
    jsize length = java_length(jni, children);
    bool *picked = calloc((size_t)length + 1, sizeof *picked), dropped = picked != NULL;
    for (size_t i = 0; dropped && i < count; i++)
        picked[picks[i].index] = true;
    for (jsize i = 0; dropped && i < length; i++) {
        jobject child = picked[i] ? NULL : java_element(jni, children, i);
        dropped = picked[i] || java_call_void(jni, child, "removeFromHierarchy", "()V");
        java_forget(jni, child);
    }
    free(picked);
    return dropped;
}

static bool keep(JNIEnv *jni, jobject group, jobjectArray children, const Pick *picks, size_t count) {
    jobject prototypes = platform_prototypes(jni, group);
    if (prototypes)
        return collection_refill(jni, prototypes, picks_as_list(jni, children, picks, count));
    bool done = drop_unpicked(jni, children, picks, count);
    for (size_t i = 0; done && i < count; i++) {
        jobject child = java_element(jni, children, picks[i].index);
        done = child && java_call_void(jni, group, "removeChild", "(" PLATFORM_DESCRIPTOR ")V", child) &&
               java_call_void(jni, group, "addChild", "(" PLATFORM_DESCRIPTOR ")V", child);
        java_forget(jni, child);
    }
    return done;
}

static const TreeShape SHAPE = {"the JUnit Platform", describe, platform_tests_within, NULL, keep, true};

/* A launcher inside a test, and a suite's second look at its tests, come while something is running. */
static void on_test_plan(HookCall *call) {
    JNIEnv *jni = call->jni;
    if (!activities_are_idle())
        return;
    jobjectArray engines = java_to_array(jni, call->arguments[0]);
    if (!engines && plans_schedule())
        plans_give_up(SHAPE.framework);
    for (jsize i = 0, count = java_length(jni, engines); i < count; i++) {
        jobject engine = java_element(jni, engines, i);
        methodless_survey(jni, engine);
        if (plans_schedule())
            tree_apply_plan(jni, &SHAPE, engine, DECIDE_ALL);
        java_forget(jni, engine);
    }
}

const Hook PLATFORM_PLAN_HOOKS[] = {
    {"org/junit/platform/launcher/TestPlan", "from", "(", .enter = on_test_plan, .required = true},
    {0},
};
