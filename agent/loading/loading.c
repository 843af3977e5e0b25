#include "loading/loading.h"

#include "jvm/boundaries.h"
#include "jvm/class_hook.h"
#include "jvm/java.h"
#include "jvm/opening.h"
#include "loading/batches.h"
#include "loading/libraries.h"
#include "loading/use_marks.h"
#include "loading/use_probes.h"
#include "record/laps.h"
#include "record/uses.h"

enum { NEAREST_FRAMES = 48, MOST_FRAMES = 256 };

/* A longer time without a new class is taken for the test's own work. */
enum { LONGEST_LAP_NS = 10000000 };

/* Every run loads these, whatever its tests. Like the JVM's own start, that is in no test's time. */
static bool is_of_the_runner(Text name) {
    static const char *const TOOLS[] = {"org/apache/maven/surefire/", "org/gradle/", "worker/org/gradle/"};
    return class_is_of_a_framework(name) || text_starts_with_any(name, TOOLS, sizeof TOOLS / sizeof *TOOLS);
}

/* Not all of the JDK is the boot loader's. */
static bool is_of_the_jdk(jobject loader, Text name) {
    static const char *const PREFIXES[] = {"java/", "jdk/", "sun/", "com/sun/proxy/"};
    return !loader || text_starts_with_any(name, PREFIXES, sizeof PREFIXES / sizeof *PREFIXES);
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

typedef struct {
    Cursor bytes;
    jobject domain;
    uint32_t scope, batch; /* 0 unless a scope's own thread loads it */
    jint *new_size;
    unsigned char **new_bytes;
} Arrival;

/* False if the class is no library's, or its use will not show. Reflection loads every annotation that it
 * comes across, so that is no use. */
static bool watch_uses(jvmtiEnv *jvmti, JNIEnv *jni, const Arrival *arrival) {
    uint32_t library = library_of_domain(jni, arrival->domain);
    bool is_wanted = library || (arrival->batch != NO_BATCH && comes_from_a_file(jni, arrival->domain));
    uint32_t mark = is_wanted ? use_mark_for(arrival->batch, library) : NO_MARK;
    ClassFile class_file = {0};
    Buffer rewritten = {0};
    Error ignored;
    UseProbes probes = USE_PROBES_FAILED;
    if (mark != NO_MARK && classfile_parse(&class_file, arrival->bytes.at, arrival->bytes.left, &ignored))
        probes = insert_use_probes(&class_file, mark, &rewritten);
    bool is_watched = probes == USE_PROBES_NEEDLESS ||
                      (probes == USE_PROBES_INSERTED &&
                       class_file_hand_back(jvmti, cursor_over(rewritten.bytes, rewritten.length),
                                            arrival->new_size, arrival->new_bytes));
    if (library && arrival->scope && !(class_file.access & ACC_ANNOTATION))
        scope_use(agent.recorder, arrival->scope, USE_READ, &library, 1);
    buffer_release(&rewritten);
    classfile_release(&class_file);
    return library && is_watched;
}

/* A loader need not name the class that it defines. */
static void leave_unwatched(const char *name, Cursor bytes) {
    ClassFile unnamed = {0};
    Error ignored;
    if (name || classfile_parse(&unnamed, bytes.at, bytes.left, &ignored))
        library_leave_unwatched(name ? text_of(name) : unnamed.name);
    classfile_release(&unnamed);
}

static void JNICALL on_bytes(jvmtiEnv *jvmti, JNIEnv *jni, jclass redefined, jobject loader, const char *name,
                             jobject domain, jint size, const unsigned char *bytes, jint *new_size,
                             unsigned char **new_bytes) {
    Arrival arrival = {cursor_over(bytes, (size_t)size), domain, .new_size = new_size,
                       .new_bytes = new_bytes};
    bool is_followed = name && !is_of_the_jdk(loader, text_of(name));
    if (is_followed && !redefined && (arrival.scope = scope_running_here(agent.recorder))) {
        scope_pause(agent.recorder, arrival.scope);
        arrival.batch = charge_lap(jni, arrival.scope, text_of(name), true);
    }
    if (options_record_all(&agent.options) &&
        !(is_followed && !is_of_the_runner(text_of(name)) && watch_uses(jvmti, jni, &arrival)))
        leave_unwatched(name, arrival.bytes);
    if (arrival.scope)
        scope_resume(agent.recorder, arrival.scope);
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
    use_marks_hand_over(jni, boundary, scope);
    if (boundary == BOUNDARY_BEGIN || boundary == BOUNDARY_END)
        batch_close();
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
    bool ready = (!options_record_all(&agent.options) || use_marks_install(jni)) &&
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
    else if (options_record_all(&agent.options) && libraries_start(jni))
        opening_observes("libraries");
}
