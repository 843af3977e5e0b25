#include "observe/observe.h"

#include "jvm/class_hook.h"
#include "jvm/java.h"
#include "jvm/opening.h"
#include "jvm/probe.h"
#include "jvm/settings.h"
#include "observe/common/project_classes.h"
#include "observe/jdk/callers.h"
#include "observe/jdk/checkout.h"
#include "observe/jdk/defaults.h"
#include "observe/jdk/jdk_hooks.h"
#include "observe/state/field_probes.h"
#include "observe/state/shared_state.h"
#include "observe/threads.h"

static void insert_into_production_code(CodeEdit *edit, const Probe *probe, void *data) {
    (void)data;
    const Member *method = edit->context.method;
    if (probe->id &&
        !project_methods_add(edit->context.class_file->name, method->name, method->descriptor, probe->id))
        watch_lose_all();
    insert_field_probes(edit);
}

static void insert_into_test_code(CodeEdit *edit, const Probe *probe, void *data) {
    insert_into_production_code(edit, probe, data);
    insert_instance_probe(edit);
}

static const Observer *watch_class(Text class_name, Cursor bytes, MethodKind kind) {
    static const Observer PRODUCTION = {insert_into_production_code, NULL},
                          TESTS = {insert_into_test_code, NULL};
    if (!project_classes_add(class_name, bytes))
        watch_lose_all();
    return kind == METHOD_TEST_CODE ? &TESTS : &PRODUCTION;
}

static void JNICALL on_class_prepare(jvmtiEnv *jvmti, JNIEnv *jni, jthread thread, jclass type) {
    (void)jvmti, (void)thread;
    Buffer buffer = {0};
    if (!watch_append_class_name(type, &buffer))
        watch_lose_all();
    Text name = buffer_as_text(&buffer);
    if (project_classes_have(name))
        shared_state_add_class(jni, type, name);
    else if (class_is_of_a_framework(name))
        callers_note_framework();
    buffer_release(&buffer);
}

static void JNICALL on_jdk_class_file(jvmtiEnv *jvmti, JNIEnv *jni, jclass redefined, jobject loader,
                                      const char *name, jobject domain, jint size, const unsigned char *bytes,
                                      jint *new_size, unsigned char **new_bytes) {
    (void)jni, (void)redefined, (void)domain;
    Buffer rewritten = {0};
    if (!loader && name && jdk_hooks_rewrite(text_of(name), cursor_over(bytes, (size_t)size), &rewritten) &&
        !class_file_hand_back(jvmti, cursor_over(rewritten.bytes, rewritten.length), new_size, new_bytes))
        watch_lose_all();
    buffer_release(&rewritten);
}

static void on_boundary(JNIEnv *jni, Boundary boundary, uint32_t scope) {
    shared_state_cross(jni, boundary, scope, threads_cross(jni, boundary, scope));
    defaults_cross(jni, boundary, scope);
    watch_next_epoch(jni);
}

PROBE_NATIVE(void, noteThread) {
    (void)type;
    if (watch.is_claimed)
        threads_note_current(jni);
}

static bool subscribe(JavaVM *vm) {
    jvmtiCapabilities capabilities = {
        .can_tag_objects = 1, .can_retransform_classes = 1, .can_get_thread_cpu_time = 1};
    jvmtiEventCallbacks callbacks = {.ClassPrepare = on_class_prepare,
                                     .ClassFileLoadHook = on_jdk_class_file};
    if ((*vm)->GetEnv(vm, (void **)&watch.jvmti, JVMTI_VERSION_1_2) != JNI_OK)
        return false;
    jvmtiEnv *jvmti = watch.jvmti;
    return (*jvmti)->AddCapabilities(jvmti, &capabilities) == JVMTI_ERROR_NONE &&
           (*jvmti)->SetEventCallbacks(jvmti, &callbacks, sizeof callbacks) == JVMTI_ERROR_NONE &&
           (*jvmti)->SetEventNotificationMode(jvmti, JVMTI_ENABLE, JVMTI_EVENT_CLASS_PREPARE, NULL) ==
               JVMTI_ERROR_NONE &&
           (*jvmti)->SetEventNotificationMode(jvmti, JVMTI_ENABLE, JVMTI_EVENT_CLASS_FILE_LOAD_HOOK, NULL) ==
               JVMTI_ERROR_NONE;
}

void observe_start(JavaVM *vm, JNIEnv *jni) {
    if (!checkout_start() || !watch_install(jni) || !shared_state_start(jni) || !subscribe(vm) ||
        !jdk_hooks_install(jni) || watch.is_lost) {
        recorder_warn(agent.recorder,
                      "cannot see what tests share in this JVM; `select` will judge by class files alone");
        return;
    }
    watch.is_claimed = true;
    static const ClassWatcher WATCHER = {watch_class, dependency_classes_add};
    class_hook_watch(&WATCHER);
    boundaries_observe(on_boundary);
    opening_observes("shared");
    opening_observes("network");
    settings_set_checkout(checkout_path());
}

void observe_finish(JNIEnv *jni) {
    if (watch.is_claimed)
        shared_state_finish(jni);
}
