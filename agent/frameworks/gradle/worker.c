#include "frameworks/gradle/worker.h"

#include "frameworks/common/class_order.h"
#include "frameworks/common/picks.h"
#include "frameworks/common/plans.h"
#include "jvm/agent.h"
#include "jvm/java_arrays.h"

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

const Hook GRADLE_WORKER_HOOKS[] = {
    {GRADLE_WORKER, "processTestDefinition", "(Lorg/gradle/api/internal/tasks/testing/TestDefinition;)V",
     .enter = on_gradle_definition, .may_skip = true},
    {GRADLE_WORKER, "processTestClass", "(Lorg/gradle/api/internal/tasks/testing/TestClassRunInfo;)V",
     .enter = on_gradle_class, .may_skip = true},
    {GRADLE_WORKER, "stop", "()V", .enter = on_gradle_stop},
    {0},
};
