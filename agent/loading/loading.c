#include "loading/loading.h"

#include "jvm/boundaries.h"
#include "jvm/class_hook.h"
#include "jvm/java.h"
#include "loading/batches.h"
#include "loading/use_probes.h"
#include "record/laps.h"

enum { NEAREST_FRAMES = 48, MOST_FRAMES = 256 };

/* A longer time without a new class is taken for the test's own work. */
enum { LONGEST_LAP_NS = 10000000 };

static bool starts_with_any(Text name, const char *const *prefixes) {
    for (; *prefixes; prefixes++)
        if (text_starts_with(name, *prefixes))
            return true;
    return false;
}

/* Every run loads these, whatever its tests. Like the JVM's own start, that is in no test's time. */
static bool is_of_the_runner(Text name) {
    static const char *const PREFIXES[] = {
        "org/junit/",         "junit/", "org/testng/", "org/apache/maven/surefire/", "org/gradle/",
        "worker/org/gradle/", NULL};
    return starts_with_any(name, PREFIXES);
}

/* Not all of the JDK is the boot loader's. */
static bool is_of_the_jdk(jobject loader, Text name) {
    static const char *const PREFIXES[] = {"java/", "jdk/", "sun/", "com/sun/proxy/", NULL};
    return !loader || starts_with_any(name, PREFIXES);
}

/* A class's name, inside a signature that its holder frees. */
typedef struct {
    char *signature;
    Text name;
} NamedClass;

/* False for the JDK's classes. */
static bool name_class(JNIEnv *jni, jclass type, NamedClass *named) {
    jvmtiEnv *jvmti = agent.jvmti;
    jobject loader = NULL;
    char *signature = NULL;
    bool known = (*jvmti)->GetClassLoader(jvmti, type, &loader) == JVMTI_ERROR_NONE && loader &&
                 (*jvmti)->GetClassSignature(jvmti, type, &signature, NULL) == JVMTI_ERROR_NONE &&
                 !is_of_the_jdk(loader, text_of(signature + 1));
    java_forget(jni, loader);
    if (known)
        *named = (NamedClass){signature, {signature + 1, strlen(signature) - 2}};
    else
        agent_deallocate(signature);
    return known;
}

static bool name_class_of_method(JNIEnv *jni, jmethodID method, NamedClass *named) {
    jclass type = NULL;
    bool known = (*agent.jvmti)->GetMethodDeclaringClass(agent.jvmti, method, &type) == JVMTI_ERROR_NONE &&
                 name_class(jni, type, named);
    java_forget(jni, type);
    return known;
}

static jint read_stack(jvmtiFrameInfo *frames, jint most) {
    jint count;
    return (*agent.jvmti)->GetStackTrace(agent.jvmti, NULL, 0, most, frames, &count) == JVMTI_ERROR_NONE
               ? count
               : 0;
}

static bool name_caller_of_jdk(JNIEnv *jni, NamedClass *named) {
    jvmtiFrameInfo frames[NEAREST_FRAMES];
    for (jint i = 0, count = read_stack(frames, NEAREST_FRAMES); i < count; i++)
        if (name_class_of_method(jni, frames[i].method, named))
            return true;
    return false;
}

/* What an initializer loads may never run again, yet each user of its class would have set it off. */
static void link_to_initializers(JNIEnv *jni, uint32_t batch) {
    jvmtiFrameInfo frames[MOST_FRAMES];
    for (jint i = 0, count = read_stack(frames, MOST_FRAMES); i < count; i++) {
        char *name = NULL;
        NamedClass owner;
        if ((*agent.jvmti)->GetMethodName(agent.jvmti, frames[i].method, &name, NULL, NULL) ==
                JVMTI_ERROR_NONE &&
            strcmp(name, "<clinit>") == 0 && name_class_of_method(jni, frames[i].method, &owner)) {
            batch_serves(batch, owner.name);
            agent_deallocate(owner.signature);
        }
        agent_deallocate(name);
    }
}

static uint32_t charge_lap(JNIEnv *jni, uint32_t scope, Text class_name, bool joins) {
    int64_t ns = scope_take_lap(agent.recorder, scope, LONGEST_LAP_NS);
    if (is_of_the_runner(class_name))
        return NO_BATCH;
    Charge charge = batch_charge(scope, ns, class_name, joins);
    if (charge.is_new && options_record_all(&agent.options)) {
        batch_serves(charge.batch, class_name);
        link_to_initializers(jni, charge.batch);
    }
    return charge.batch;
}

/* Classes that are made at run time, such as mocks, get no probes, nor do those of the JDK's image. */
static bool comes_from_a_file(JNIEnv *jni, jobject domain) {
    jobject code_source = java_field(jni, domain, "codesource", "Ljava/security/CodeSource;");
    jobject url = java_field(jni, code_source, "location", "Ljava/net/URL;");
    jobject string = java_field(jni, url, "protocol", JAVA_STRING);
    Buffer protocol = {0};
    bool from_a_file =
        java_append_string(jni, string, &protocol) && !text_is(buffer_as_text(&protocol), "jrt");
    buffer_release(&protocol);
    java_forget(jni, string);
    java_forget(jni, url);
    java_forget(jni, code_source);
    return from_a_file;
}

static void JNICALL on_bytes(jvmtiEnv *jvmti, JNIEnv *jni, jclass redefined, jobject loader, const char *name,
                             jobject domain, jint size, const unsigned char *bytes, jint *new_size,
                             unsigned char **new_bytes) {
    uint32_t scope =
        redefined || !name || is_of_the_jdk(loader, text_of(name)) ? 0 : scope_running_here(agent.recorder);
    if (!scope)
        return;
    scope_pause(agent.recorder, scope);
    uint32_t batch = charge_lap(jni, scope, text_of(name), true);
    Buffer rewritten = {0};
    if (batch != NO_BATCH && options_record_all(&agent.options) && comes_from_a_file(jni, domain) &&
        insert_use_probes(cursor_over(bytes, (size_t)size), batch, &rewritten))
        class_file_hand_back(jvmti, cursor_over(rewritten.bytes, rewritten.length), new_size, new_bytes);
    buffer_release(&rewritten);
    scope_resume(agent.recorder, scope);
}

/* This one comes after verification, and for the JDK's classes and lambdas too. */
static void JNICALL on_prepared(jvmtiEnv *jvmti, JNIEnv *jni, jthread thread, jclass type) {
    (void)jvmti, (void)thread;
    uint32_t scope = scope_running_here(agent.recorder);
    if (!scope)
        return;
    scope_pause(agent.recorder, scope);
    NamedClass user;
    if (name_class(jni, type, &user) || name_caller_of_jdk(jni, &user)) {
        charge_lap(jni, scope, user.name, false);
        agent_deallocate(user.signature);
    }
    scope_resume(agent.recorder, scope);
}

static void on_boundary(JNIEnv *jni, Boundary boundary, uint32_t scope) {
    batches_hand_over(jni, scope, boundary == BOUNDARY_BEGIN || boundary == BOUNDARY_END);
}

static bool enable(jvmtiEnv *jvmti, jvmtiEvent event) {
    return (*jvmti)->SetEventNotificationMode(jvmti, JVMTI_ENABLE, event, NULL) == JVMTI_ERROR_NONE;
}

/* In an environment of its own, which comes after the agent's first and sees classes as that leaves them. */
void loading_start(JNIEnv *jni) {
    JavaVM *vm;
    jvmtiEnv *jvmti;
    jvmtiCapabilities capabilities = {.can_retransform_classes = 1};
    jvmtiEventCallbacks callbacks = {.ClassFileLoadHook = on_bytes, .ClassPrepare = on_prepared};
    bool ready = (!options_record_all(&agent.options) || batches_install(jni)) &&
                 (*jni)->GetJavaVM(jni, &vm) == JNI_OK &&
                 (*vm)->GetEnv(vm, (void **)&jvmti, JVMTI_VERSION_1_2) == JNI_OK &&
                 (*jvmti)->AddCapabilities(jvmti, &capabilities) == JVMTI_ERROR_NONE &&
                 (*jvmti)->SetEventCallbacks(jvmti, &callbacks, sizeof callbacks) == JVMTI_ERROR_NONE;
    if (ready)
        boundaries_observe(on_boundary);
    if (!ready || !enable(jvmti, JVMTI_EVENT_CLASS_FILE_LOAD_HOOK) ||
        !enable(jvmti, JVMTI_EVENT_CLASS_PREPARE))
        recorder_warn(agent.recorder,
                      "this JVM does not report class loading; its time stays with the tests");
}
