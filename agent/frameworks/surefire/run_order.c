#include "frameworks/surefire/run_order.h"

#include "frameworks/common/class_order.h"
#include "frameworks/common/picks.h"
#include "frameworks/common/plans.h"
#include "jvm/activities.h"
#include "jvm/java_arrays.h"

/* With several forks this runs in Maven's own JVM, and so orders the queue that feeds them. */
static void on_surefire_ordered(HookCall *call) {
    JNIEnv *jni = call->jni;
    if (!plans_schedule() || call->threw || !activities_are_idle())
        return;
    jobject classes = java_field(jni, call->result, "locatedClasses", "Ljava/util/List;");
    if (!collection_refill(jni, classes, sorted_by_class(jni, java_to_array(jni, classes), "getName")))
        plans_give_up("Surefire");
}

const Hook SUREFIRE_HOOKS[] = {
    {"org/apache/maven/surefire/util/DefaultRunOrderCalculator", "orderTestClasses", "(Lorg/apache/maven/",
     .leave = on_surefire_ordered},
    {"org/apache/maven/surefire/api/util/DefaultRunOrderCalculator", "orderTestClasses",
     "(Lorg/apache/maven/", .leave = on_surefire_ordered},
    {0},
};
