#include "frameworks/testng/plan.h"

#include "frameworks/common/order.h"
#include "frameworks/common/picks.h"
#include "frameworks/common/plans.h"
#include "frameworks/common/units.h"
#include "frameworks/testng/classes.h"
#include "frameworks/testng/names.h"
#include "frameworks/testng/testng.h"
#include "jvm/activities.h"
#include "jvm/java_arrays.h"

#include <stdlib.h>

static jobject method_at(JNIEnv *jni, jobjectArray instances, jsize index) {
    jobject instance = java_element(jni, instances, index);
    jobject method = java_call(jni, instance, "getMethod", "()" TESTNG_METHOD);
    java_forget(jni, instance);
    return method;
}

typedef struct {
    Label label;
    Decision decision; /* zeroed in an ordered class, as is the next */
    uint32_t sight;
} Candidate;

/* By the index of a class, for it and those that it depends on or that depend on it. */
typedef struct {
    Unit unit;
    Decision decision;
    uint32_t sight;
} Party;

typedef struct {
    TestNgClasses classes;
    Candidate *tests;
    Party *parties;
    jsize count;
} Placements;

static bool label_tests(JNIEnv *jni, jobjectArray instances, Placements *placed) {
    bool named = true;
    for (jsize i = 0; named && i < placed->count; i++) {
        jobject method = method_at(jni, instances, i);
        named = testng_label(jni, method, &placed->tests[i].label) &&
                testng_classes_add(jni, &placed->classes, method);
        java_forget(jni, method);
    }
    if (named)
        testng_classes_link(&placed->classes);
    return named;
}

static void decide(Placements *placed) {
    for (jsize i = 0; i < placed->count; i++) {
        const TestNgClass *class = testng_class_of_method(&placed->classes, (size_t)i);
        Candidate *test = &placed->tests[i];
        Party *party = &placed->parties[class->unit];
        Text name = buffer_as_text(&test->label.name), rest = name, class_name = name;
        text_split(&rest, '#', &class_name);
        party->sight = rank_of_first(party->sight, order_first_sight(class_name, false));
        test->sight = class->ordered ? 0 : order_first_sight(name, true);
        if (class->ordered)
            unit_add(&party->unit, &test->label);
        else if ((test->decision = test_decide(&test->label)).runs)
            party->decision.rank = rank_of_first(party->decision.rank, test->decision.rank);
    }
    for (Party *party = placed->parties; party < placed->parties + placed->count; party++)
        if (party->unit.count > 0)
            party->decision = unit_decide(&party->unit);
}

/* Parties by their first test; within one the plan's order, unless it declares its own. */
static size_t pick_tests(const Placements *placed, Pick *picks) {
    size_t count = 0;
    for (jsize i = 0; i < placed->count; i++) {
        const TestNgClass *class = testng_class_of_method(&placed->classes, (size_t)i);
        const Party *party = &placed->parties[class->unit];
        const Candidate *test = &placed->tests[i];
        uint64_t position = (uint64_t)order_position(party->decision.rank, party->sight) << 32 |
                            order_position(test->decision.rank, test->sight);
        if (class->ordered ? party->decision.runs : test->decision.runs)
            picks[count++] = (Pick){position, i};
    }
    picks_sort(picks, count);
    return count;
}

static void placements_release(Placements *placed) {
    for (jsize i = 0; placed->tests && placed->parties && i < placed->count; i++) {
        label_release(&placed->tests[i].label);
        unit_release(&placed->parties[i].unit);
    }
    testng_classes_release(&placed->classes);
    free(placed->tests);
    free(placed->parties);
}

/* Under preserve-order TestNG makes each class wait for the one with the next lower index. Those that
 * remain get indexes below all others, so that a dropped class does not break the chain. */
static void renumber_classes(JNIEnv *jni, jobjectArray instances, const Pick *picks, size_t count) {
    for (size_t i = count; i-- > 0;) {
        jobject method = method_at(jni, instances, picks[i].index);
        jobject test_class = java_call(jni, method, "getTestClass", "()" TESTNG_CLASS);
        jobject xml_class = java_call(jni, test_class, "getXmlClass", "()Lorg/testng/xml/XmlClass;");
        java_call_void(jni, xml_class, "setIndex", "(I)V", (jint)i - (jint)count);
        java_forget(jni, xml_class);
        java_forget(jni, test_class);
        java_forget(jni, method);
    }
}

static bool apply(JNIEnv *jni, jobject list) {
    jobjectArray instances = java_to_array(jni, list);
    jsize length = java_length(jni, instances);
    size_t room = (size_t)length + 1;
    Placements placed = {
        .tests = calloc(room, sizeof(Candidate)), .parties = calloc(room, sizeof(Party)), .count = length};
    Pick *picks = calloc(room, sizeof *picks);
    bool applied =
        instances && placed.tests && placed.parties && picks && label_tests(jni, instances, &placed);
    if (applied) {
        decide(&placed);
        size_t count = pick_tests(&placed, picks);
        renumber_classes(jni, instances, picks, count);
        applied = collection_refill(jni, list, picks_as_list(jni, instances, picks, count));
    }
    placements_release(&placed);
    free(picks);
    return applied;
}

/* Only the entry sees the context, which tells the outermost run from one inside a test. */
static void on_intercepting(HookCall *call) {
    Activity run;
    jobject context = call->arguments[1];
    if (plans_schedule() && activity_find(call->jni, context, &run))
        activity_begin(call->jni, call->self, testng_run_of(call->jni, context), run, NULL);
}

static void on_intercepted(HookCall *call) {
    Activity run;
    if (!activity_find(call->jni, call->self, &run))
        return;
    activity_end(call->jni, call->self);
    if (!call->threw && !apply(call->jni, call->result))
        plans_give_up("TestNG");
}

const Hook TESTNG_PLAN_HOOKS[] = {
    {"org/testng/PreserveOrderMethodInterceptor", "intercept", "(", .enter = on_intercepting,
     .leave = on_intercepted},
    {"org/testng/InstanceOrderingMethodInterceptor", "intercept", "(", .enter = on_intercepting,
     .leave = on_intercepted},
    {0},
};
