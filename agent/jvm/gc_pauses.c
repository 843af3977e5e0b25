#include "jvm/gc_pauses.h"

#include "base/clock.h"
#include "record/run_queue.h"

#include <jvmti.h>
#include <stdatomic.h>

/* The events come in pairs, only for pauses that stop all Java threads, and may use no JNI. */
static _Atomic int64_t paused_at;

static void JNICALL on_pause(jvmtiEnv *jvmti) {
    (void)jvmti;
    paused_at = clock_monotonic_ns();
}

static void JNICALL on_resume(jvmtiEnv *jvmti) {
    (void)jvmti;
    int64_t since = atomic_exchange(&paused_at, 0);
    if (since)
        run_queue_add_pause(clock_monotonic_ns() - since);
}

static bool enable(jvmtiEnv *jvmti, jvmtiEvent event) {
    return (*jvmti)->SetEventNotificationMode(jvmti, JVMTI_ENABLE, event, NULL) == JVMTI_ERROR_NONE;
}

bool gc_pauses_follow(JavaVM *vm) {
    jvmtiEnv *jvmti;
    jvmtiCapabilities capabilities = {.can_generate_garbage_collection_events = 1};
    jvmtiEventCallbacks callbacks = {.GarbageCollectionStart = on_pause,
                                     .GarbageCollectionFinish = on_resume};
    return (*vm)->GetEnv(vm, (void **)&jvmti, JVMTI_VERSION_1_2) == JNI_OK &&
           (*jvmti)->AddCapabilities(jvmti, &capabilities) == JVMTI_ERROR_NONE &&
           (*jvmti)->SetEventCallbacks(jvmti, &callbacks, sizeof callbacks) == JVMTI_ERROR_NONE &&
           enable(jvmti, JVMTI_EVENT_GARBAGE_COLLECTION_START) &&
           enable(jvmti, JVMTI_EVENT_GARBAGE_COLLECTION_FINISH);
}
