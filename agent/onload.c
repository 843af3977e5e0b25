/* The entry point, which wires the parts of the agent together. Nothing depends on it. */

#include "base/clock.h"
#include "config/launch.h"
#include "frameworks/frameworks.h"
#include "jvm/class_hook.h"
#include "jvm/gc_pauses.h"
#include "jvm/probe.h"
#include "jvm/session.h"
#include "native/native_frames.h"
#include "observe/observe.h"
#include "rewrite/probes.h"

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
    JavaVM *vm;
    if (installed && options_record_all(&agent.options) && (*jni)->GetJavaVM(jni, &vm) == JNI_OK)
        observe_start(vm, jni);
    if (!installed || !enable(JVMTI_EVENT_VM_DEATH) || !enable(JVMTI_EVENT_CLASS_FILE_LOAD_HOOK))
        recorder_warn(agent.recorder, "this JVM does not take the probe; the tests run without Coppice");
}

static void JNICALL on_vm_death(jvmtiEnv *jvmti, JNIEnv *jni) {
    (void)jvmti;
    observe_finish(jni);
    session_end(jni);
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
    agent.options.out = agent.options.plan = NULL;
}

/* A test may change the working directory through native code. */
static bool make_absolute(char **path) {
    if (!*path || **path == '/')
        return true;
    char *working = getcwd(NULL, 0), *absolute;
    bool made = working && asprintf(&absolute, "%s/%s", working, *path) >= 0;
    if (made) {
        free(*path);
        *path = absolute;
    }
    free(working);
    return made;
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
    agent.started_unix_ns = clock_unix_ns();
    if ((*vm)->GetEnv(vm, (void **)&agent.jvmti, JVMTI_VERSION_1_2) != JNI_OK)
        return error_set(error, "this JVM has no JVMTI 1.2");
    if (!options_parse(&agent.options, options, error))
        return false;
    JvmRole role = role_of_jvm();
    if (role == JVM_TOOL || (role == JVM_GRADLE_CLIENT && !agent.options.gradle))
        return true;
    if (role == JVM_GRADLE_CLIENT)
        serve_gradle_client();
    if (role == JVM_TEST_RUNNER)
        launch_hide_agent();
    if (!frameworks_start(error))
        return false;
    agent.recorder = recorder_new(agent.options.memory);
    agent.project = project_new(&agent.options);
    if (!agent.recorder || !agent.project || !make_absolute(&agent.options.out))
        return error_set(error, "out of memory");
    /* Without it, a pause only counts as the work of the test that it falls in. */
    if (agent.options.out)
        (void)gc_pauses_follow(vm);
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
