#include "jvm/aot_cache.h"

#include "jvm/agent.h"

#include <stdlib.h>

enum { FIRST_JAVA_WITH_CACHE = 24 };

static jvmtiEnv *listener;

static void JNICALL ignore_class(jvmtiEnv *jvmti, JNIEnv *jni, jclass redefined, jobject loader,
                                 const char *name, jobject domain, jint size, const unsigned char *bytes,
                                 jint *new_size, /* NOLINT(readability-non-const-parameter): JVMTI's type */
                                 unsigned char **new_bytes) {
    (void)jvmti, (void)jni, (void)redefined, (void)loader, (void)name;
    (void)domain, (void)size, (void)bytes, (void)new_size, (void)new_bytes;
}

void aot_cache_forbid(JavaVM *vm) {
    char *version = startup_property("java.vm.specification.version");
    bool may_have_cache = version && strtol(version, NULL, 10) >= FIRST_JAVA_WITH_CACHE;
    agent_deallocate(version);
    if (!may_have_cache)
        return;
    jvmtiEventCallbacks callbacks = {.ClassFileLoadHook = ignore_class};
    if ((*vm)->GetEnv(vm, (void **)&listener, JVMTI_VERSION_1_2) != JNI_OK ||
        (*listener)->SetEventCallbacks(listener, &callbacks, sizeof callbacks) != JVMTI_ERROR_NONE ||
        (*listener)->SetEventNotificationMode(listener, JVMTI_ENABLE, JVMTI_EVENT_CLASS_FILE_LOAD_HOOK,
                                              NULL) != JVMTI_ERROR_NONE)
        recorder_warn(agent.recorder, "cannot rule out -XX:AOTCache, under which no test is seen");
}

void aot_cache_stop_listening(void) {
    if (listener && (*listener)->DisposeEnvironment(listener) == JVMTI_ERROR_NONE)
        listener = NULL;
}
