#include "jvm/class_hook.h"

#include "classfile/classfile.h"
#include "jvm/hooks.h"
#include "jvm/java.h"
#include "jvm/probe.h"
#include "record/instrument.h"

static const ClassWatcher *class_watcher;

void class_hook_watch(const ClassWatcher *watcher) {
    class_watcher = watcher;
}

bool class_file_hand_back(jvmtiEnv *jvmti, Cursor bytes, jint *new_size, unsigned char **new_bytes) {
    unsigned char *copy;
    if ((*jvmti)->Allocate(jvmti, (jlong)bytes.left, &copy) != JVMTI_ERROR_NONE)
        return false;
    *new_bytes = memcpy(copy, bytes.at, bytes.left);
    *new_size = (jint)bytes.left;
    return true;
}

bool class_is_of_a_framework(Text class_name) {
    static const char *const PREFIXES[] = {"org/junit/", "junit/", "org/testng/"};
    return text_starts_with_any(class_name, PREFIXES, sizeof PREFIXES / sizeof *PREFIXES);
}

/* By fields, so that no Java code runs while a class is being defined. */
bool class_append_source(JNIEnv *jni, jobject domain, Buffer *path) {
    jobject code_source = java_field(jni, domain, "codesource", "Ljava/security/CodeSource;");
    jobject url = java_field(jni, code_source, "location", "Ljava/net/URL;");
    bool located = java_append_url_path(jni, url, path);
    buffer_u8(path, '\0');
    java_forget(jni, url);
    java_forget(jni, code_source);
    return located && !path->failed;
}

static CodeRole role_of(JNIEnv *jni, jobject domain, Text class_name) {
    Buffer path = {0};
    bool located = class_append_source(jni, domain, &path);
    CodeRole role = path.failed
                        ? CODE_UNDECIDED
                        : project_role(agent.project, located ? (const char *)path.bytes : NULL, class_name);
    buffer_release(&path);
    return role;
}

static void lose_class(Text class_name) {
    Gap gap = {.record = {class_name, text_of(""), text_of("out of memory")}, .reach = GAP_ANY_TIME};
    recorder_add_gap(agent.recorder, &gap);
}

/* Gives the class's new bytes, which lie in one of the two buffers, or the old ones. */
static Cursor transform(JNIEnv *jni, Text name, jobject domain, Cursor bytes, bool again, Buffer buffers[2]) {
    CodeRole role = options_record_paths(&agent.options) ? role_of(jni, domain, name) : CODE_OTHER;
    if (role == CODE_UNDECIDED)
        lose_class(name);
    if (role == CODE_DEPENDENCY && class_watcher)
        class_watcher->of_dependency(name);
    if (role == CODE_PRODUCTION || role == CODE_TEST) {
        bookkeeping_begin(jni);
        MethodKind kind = role == CODE_TEST ? METHOD_TEST_CODE : METHOD_PRODUCTION;
        const Observer *watcher = class_watcher ? class_watcher->of_project(name, bytes, kind) : NULL;
        if (instrument_class(agent.recorder, name, bytes, kind, again, watcher, &buffers[0]))
            bytes = cursor_over(buffers[0].bytes, buffers[0].length);
        bookkeeping_end(jni);
    }
    if (hooks_want_class(name) && hooks_rewrite_class(bytes, &buffers[1]))
        bytes = cursor_over(buffers[1].bytes, buffers[1].length);
    return bytes;
}

void JNICALL on_class_file(jvmtiEnv *jvmti, JNIEnv *jni, jclass redefined, jobject loader, const char *name,
                           jobject domain, jint size, const unsigned char *bytes, jint *new_size,
                           unsigned char **new_bytes) {
    if (!loader)
        return;
    /* A loader need not name the class that it defines. */
    ClassFile unnamed = {0};
    Error ignored;
    if (name || classfile_parse(&unnamed, bytes, (size_t)size, &ignored)) {
        Text class_name = name ? text_of(name) : unnamed.name;
        Buffer buffers[2] = {{0}, {0}};
        Cursor result =
            transform(jni, class_name, domain, cursor_over(bytes, (size_t)size), redefined, buffers);
        if (result.at != bytes && !class_file_hand_back(jvmti, result, new_size, new_bytes))
            lose_class(class_name);
        buffer_release(&buffers[0]);
        buffer_release(&buffers[1]);
    }
    classfile_release(&unnamed);
}
