/* Orders classes where the build tool hands them to the framework one at a time. */

#include "jvm/activities.h"
#include "jvm/java_arrays.h"
#include "jvm/plans/picks.h"
#include "jvm/plans/plans.h"

#include <stdlib.h>

/* `getter` gives an element's class name. */
static jobject sorted_by_class(JNIEnv *jni, jobjectArray elements, const char *getter) {
    jsize count = java_length(jni, elements);
    Pick *picks = elements ? calloc((size_t)count + 1, sizeof *picks) : NULL;
    if (!picks)
        return NULL;
    Buffer name = {0};
    for (jsize i = 0; i < count; i++) {
        jobject element = java_element(jni, elements, i);
        buffer_clear(&name);
        java_append_result(jni, element, getter, &name);
        picks[i] = (Pick){schedule_class_rank(plans_schedule(), buffer_as_text(&name)), i};
        java_forget(jni, element);
    }
    picks_sort(picks, (size_t)count);
    jobject list = picks_as_list(jni, elements, picks, (size_t)count);
    buffer_release(&name);
    free(picks);
    return list;
}

/* With several forks this runs in Maven's own JVM, and so orders the queue that feeds them. */
static void on_surefire_ordered(HookCall *call) {
    JNIEnv *jni = call->jni;
    if (!plans_schedule() || call->threw || !activities_are_idle())
        return;
    jobject classes = java_field(jni, call->result, "locatedClasses", "Ljava/util/List;");
    if (!collection_refill(jni, classes, sorted_by_class(jni, java_to_array(jni, classes), "getName")))
        plans_give_up("Surefire");
}

/* Gradle sends a worker its classes and then `stop`, from one thread. They are held back until then. */
typedef struct {
    const char *method, *descriptor;
} Delivery;

static const Delivery BY_DEFINITION = {"processTestDefinition",
                                       "(Lorg/gradle/api/internal/tasks/testing/TestDefinition;)V"},
                      BY_CLASS = {"processTestClass",
                                  "(Lorg/gradle/api/internal/tasks/testing/TestClassRunInfo;)V"};

static struct {
    jobject list;
    const Delivery *delivery;
    bool released;
} held;

/* A worker without a queue of its own (before Gradle 7.6) would run the tests inside our callback. */
static void hold(HookCall *call, const Delivery *delivery) {
    JNIEnv *jni = call->jni;
    if (!plans_schedule() || held.released ||
        !java_field(jni, call->self, "runQueue", "Ljava/util/concurrent/BlockingQueue;"))
        return;
    jobject list = held.list ? NULL : picks_as_list(jni, NULL, NULL, 0);
    if (list)
        held.list = (*jni)->NewGlobalRef(jni, list);
    held.delivery = delivery;
    call->skip = java_call_boolean(jni, held.list, "add", "(" JAVA_OBJECT ")Z", call->arguments[0]);
}

static void on_gradle_definition(HookCall *call) {
    hold(call, &BY_DEFINITION);
}

static void on_gradle_class(HookCall *call) {
    hold(call, &BY_CLASS);
}

static void on_gradle_stop(HookCall *call) {
    JNIEnv *jni = call->jni;
    if (!held.list || held.released)
        return;
    held.released = true;
    jobject sorted = sorted_by_class(jni, java_to_array(jni, held.list), "getTestClassName");
    jobject list = sorted ? sorted : held.list;
    for (jint i = 0, count = java_call_int(jni, list, "size", "()I"); i < count; i++) {
        jobject element = java_call(jni, list, "get", "(I)" JAVA_OBJECT, i);
        if (!element ||
            !java_call_void(jni, call->self, held.delivery->method, held.delivery->descriptor, element))
            recorder_warn(agent.recorder, "Gradle's worker refused a test class, which did not run");
        java_forget(jni, element);
    }
}

#define GRADLE_WORKER "org/gradle/api/internal/tasks/testing/worker/TestWorker"

const Hook CLASS_ORDER_HOOKS[] = {
    {"org/apache/maven/surefire/util/DefaultRunOrderCalculator", "orderTestClasses", "(Lorg/apache/maven/",
     .leave = on_surefire_ordered},
    {"org/apache/maven/surefire/api/util/DefaultRunOrderCalculator", "orderTestClasses",
     "(Lorg/apache/maven/", .leave = on_surefire_ordered},
    {GRADLE_WORKER, "processTestDefinition", "(Lorg/gradle/api/internal/tasks/testing/TestDefinition;)V",
     .enter = on_gradle_definition, .may_skip = true},
    {GRADLE_WORKER, "processTestClass", "(Lorg/gradle/api/internal/tasks/testing/TestClassRunInfo;)V",
     .enter = on_gradle_class, .may_skip = true},
    {GRADLE_WORKER, "stop", "()V", .enter = on_gradle_stop},
    {0},
};
