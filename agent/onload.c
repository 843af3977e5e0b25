/* The entry point, which wires the parts of the agent together. Nothing depends on it. */

#include "base/clock.h"
#include "base/path.h"
#include "config/launch.h"
#include "frameworks/frameworks.h"
#include "jvm/aot_cache.h"
#include "jvm/class_hook.h"
#include "jvm/gc_pauses.h"
#include "jvm/hooks.h"
#include "jvm/probe.h"
#include "jvm/session.h"
#include "jvm/sheets.h"
#include "loading/loading.h"
#include "native/native_frames.h"
#include "observe/observe.h"
#include "rewrite/probes.h"

#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static bool enable(jvmtiEvent event) {
    return (*agent.jvmti)->SetEventNotificationMode(agent.jvmti, JVMTI_ENABLE, event, NULL) ==
           JVMTI_ERROR_NONE;
}

static void step_aside(void) {
    dprintf(STDERR_FILENO, "coppice: the agent is listed twice; the second copy steps aside\n");
}

static void JNICALL on_vm_init(jvmtiEnv *jvmti, JNIEnv *jni, jthread thread) {
    (void)jvmti, (void)thread;
    aot_cache_stop_listening();
    /* A copy of the library at another path shares no variable with this one, but it shares the JVM. */
    if ((*jni)->FindClass(jni, PROBE_CLASS)) {
        step_aside();
        return;
    }
    (*jni)->ExceptionClear(jni);
    char *class_path = options_record_paths(&agent.options) ? startup_property("java.class.path") : NULL;
    if (class_path)
        project_add_class_path(agent.project, class_path, false);
    agent_deallocate(class_path);
    bool installed = probe_install(jni);
    if (installed && agent.options.native_frames && options_record_paths(&agent.options))
        native_frames_start(jni);
    if (installed && options_record_all(&agent.options))
        sheets_start(jni);
    if (installed && options_record_all(&agent.options))
        observe_start(agent.vm, jni);
    if (installed && agent.options.out)
        loading_start(jni);
    if (!installed || !enable(JVMTI_EVENT_VM_DEATH) || !enable(JVMTI_EVENT_CLASS_FILE_LOAD_HOOK))
        recorder_warn(agent.recorder, "this JVM does not take the probe; the tests run without Coppice");
}

static atomic_bool finished;

static void finish(JNIEnv *jni) {
    if (atomic_exchange(&finished, true))
        return;
    observe_finish(jni);
    session_end(jni);
}

static void JNICALL on_vm_death(jvmtiEnv *jvmti, JNIEnv *jni) {
    (void)jvmti;
    finish(jni);
}

static bool retire_if_launch_is_over(JNIEnv *jni) {
    static atomic_bool retired;
    if (!retired && launch_is_over(&agent.options)) {
        retired = true;
        finish(jni);
    }
    return retired;
}

static JvmRole role_of_jvm(void) {
    char *command = startup_property("sun.java.command");
    JvmRole role = command ? launch_role(command) : JVM_OTHER;
    agent_deallocate(command);
    return role;
}

/* The init script takes the agent to the test tasks, so the daemon, which outlives the build, never has it.
 */
static void serve_gradle_client(void) {
    launch_hide_agent();
    free(agent.options.out);
    free(agent.options.plan);
    free(agent.options.baseline);
    agent.options.out = agent.options.plan = agent.options.baseline = NULL;
}

/* A test may change the working directory through native code. */
static bool make_absolute(char **path) {
    char *given = *path;
    if (!given)
        return true;
    *path = path_absolute(given);
    free(given);
    return *path != NULL;
}

static bool subscribe(Error *error) {
    jvmtiEnv *jvmti = agent.jvmti;
    /* Agents that can retransform run last. JaCoCo then sees classes as they are on disk, as it must. */
    jvmtiCapabilities capabilities = {.can_retransform_classes = 1};
    jvmtiEventCallbacks callbacks = {
        .VMInit = on_vm_init, .VMDeath = on_vm_death, .ClassFileLoadHook = on_class_file};
    return ((*jvmti)->AddCapabilities(jvmti, &capabilities) == JVMTI_ERROR_NONE &&
            (*jvmti)->SetEventCallbacks(jvmti, &callbacks, sizeof callbacks) == JVMTI_ERROR_NONE &&
            enable(JVMTI_EVENT_VM_INIT)) ||
           error_set(error, "this JVM does not let agents rewrite classes");
}

static bool start(JavaVM *vm, const char *options, Error *error) {
    agent.vm = vm;
    agent.started_unix_ns = clock_unix_ns();
    if ((*vm)->GetEnv(vm, (void **)&agent.jvmti, JVMTI_VERSION_1_2) != JNI_OK)
        return error_set(error, "this JVM has no JVMTI 1.2");
    JvmRole role = role_of_jvm();
    if (role == JVM_MISLED)
        return error_set(
            error, "a launcher took the JVM's \"Picked up\" line for options, as Maven 4 does if "
                   "there is a .mvn/jvm.config; unset JAVA_TOOL_OPTIONS and give coppice --attach maven");
    if (!launch_read_options(&agent.options, options, role, error))
        return false;
    launch_relay_agent();
    /* Maven looks for the tests of every module in its own JVM, and a baseline is one module's. */
    if (!agent.options.text || role == JVM_TOOL || (role == JVM_GRADLE_CLIENT && !agent.options.gradle) ||
        (role == JVM_MAVEN && agent.options.baseline))
        return true;
    if (role == JVM_GRADLE_CLIENT)
        serve_gradle_client();
    if (role == JVM_TEST_RUNNER)
        launch_hide_agent();
    if (!frameworks_start(error))
        return false;
    agent.recorder = recorder_new(agent.options.memory);
    agent.project = project_new(&agent.options);
    if (!agent.recorder || !agent.project || !make_absolute(&agent.options.out) ||
        !make_absolute(&agent.options.baseline) || !session_start())
        return error_set(error, "out of memory");
    /* Without it, a pause only counts as the work of the test that it falls in. */
    if (agent.options.out)
        (void)gc_pauses_follow(vm);
    hooks_run_until(retire_if_launch_is_over);
    aot_cache_forbid(vm);
    return subscribe(error);
}

JNIEXPORT jint JNICALL Agent_OnLoad(JavaVM *vm, char *options, void *reserved) {
    (void)reserved;
    Error error;
    if (agent.jvmti) {
        step_aside();
    } else if (!start(vm, options, &error)) {
        /* Returning an error would bury this line under the JVM's own, on stdout. */
        dprintf(STDERR_FILENO, "coppice: %s\n", error.message);
        _exit(1);
    }
    return JNI_OK;
}
