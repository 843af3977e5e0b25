#include "jvm/session.h"

#include "base/hash.h"
#include "fingerprint/snapshot.h"
#include "jvm/boundaries.h"
#include "jvm/java.h"
#include "jvm/probe.h"
#include "os/signals.h"

#include <dirent.h>
#include <inttypes.h>
#include <limits.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <unistd.h>

static atomic_flag claimed = ATOMIC_FLAG_INIT;
static atomic_bool file_is_open, describer_started;
static pthread_t describer;
static bool class_path_in_detail;
static char observed[64];
static const char *checkout;

void session_set_checkout(const char *path) {
    checkout = path;
}

void session_observes(const char *word) {
    size_t length = strlen(observed);
    snprintf(observed + length, sizeof observed - length, "%s%s", length ? "," : "", word);
}

static bool append_property(JNIEnv *jni, const char *name, Buffer *out) {
    jobject key = (*jni)->NewStringUTF(jni, name);
    if (java_threw(jni) || !key)
        return false;
    jobject value =
        java_call_static(jni, "java/lang/System", "getProperty", "(" JAVA_STRING ")" JAVA_STRING, key);
    bool appended = java_append_string(jni, value, out);
    java_forget(jni, value);
    java_forget(jni, key);
    return appended;
}

static void end_entry(Buffer *list) {
    if (list->length > 0 && list->bytes[list->length - 1] != ':')
        buffer_u8(list, ':');
}

/* The console launcher, and Maven without a fork, load the tests through a loader of their own. */
static void append_context_loader_urls(JNIEnv *jni, Buffer *out) {
    jobject thread = java_call_static(jni, "java/lang/Thread", "currentThread", "()Ljava/lang/Thread;");
    jobject loader = java_call(jni, thread, "getContextClassLoader", "()Ljava/lang/ClassLoader;");
    jobjectArray urls = java_call(jni, loader, "getURLs", "()[Ljava/net/URL;");
    for (jsize i = 0, count = urls ? (*jni)->GetArrayLength(jni, urls) : 0; i < count; i++) {
        jobject url = (*jni)->GetObjectArrayElement(jni, urls, i);
        if (!java_threw(jni) && java_append_url_path(jni, url, out))
            end_entry(out);
        java_forget(jni, url);
    }
}

/* Asked now and not at start-up: Surefire and Gradle set the property after they have built the path. */
static const char *read_class_path(JNIEnv *jni, Buffer *list) {
    append_property(jni, "java.class.path", list);
    end_entry(list);
    append_property(jni, "jdk.module.path", list);
    end_entry(list);
    append_context_loader_urls(jni, list);
    list->length -= list->length > 0;
    buffer_u8(list, '\0');
    return list->failed ? "" : (const char *)list->bytes;
}

static void write_java_property(JNIEnv *jni, Buffer *out, const char *key, const char *name) {
    Buffer value = {0};
    bool found = append_property(jni, name, &value);
    buffer_u8(&value, '\0');
    if (found && !value.failed)
        write_property(out, key, (const char *)value.bytes);
    buffer_release(&value);
}

static void write_opening(JNIEnv *jni, Buffer *out, const char *run, const char *class_path) {
    const Options *options = &agent.options;
    char started[24], directory[PATH_MAX];
    snprintf(started, sizeof started, "%" PRId64, agent.started_unix_ns);
    const char *const properties[][2] = {
        {"agent", COPPICE_VERSION},
        {"options", options->text},
        {"run", run},
        {"module", getcwd(directory, sizeof directory)},
        {"checkout", checkout},
        {"mode", options->record == RECORD_TIME ? "time" : "paths"},
        {"plan", options->plan},
        {"order", options->reversed ? "reversed" : NULL},
        {"started", started},
        {"classpath", class_path},
        {"include", options->include},
        {"exclude", options->exclude},
    };
    write_file_header(out);
    for (size_t i = 0; i < sizeof properties / sizeof *properties; i++)
        if (properties[i][1])
            write_property(out, properties[i][0], properties[i][1]);
    if (*observed)
        write_property(out, "observed", observed);
    write_java_property(jni, out, "java.version", "java.version");
    write_java_property(jni, out, "java.vendor", "java.vendor");
    write_java_property(jni, out, "java.home", "java.home");
    write_java_property(jni, out, "command", "sun.java.command");
}

static void describe_locations(bool detailed) {
    const char *path;
    LocationKind kind;
    while (project_next_location(agent.project, &path, &kind)) {
        Buffer records = {0};
        Error error;
        if (snapshot_location(path, kind, detailed && options_record_paths(&agent.options), &records,
                              &error)) {
            recorder_append(agent.recorder, &records);
        } else {
            error_format(&error, "cannot fingerprint %s: %s", path, error.message);
            recorder_warn(agent.recorder, error.message);
        }
        buffer_release(&records);
    }
}

static void *describe_class_path(void *unused) {
    describe_locations(class_path_in_detail);
    return unused;
}

static bool has_file_with_prefix(const char *directory, const char *prefix) {
    DIR *listing = opendir(directory);
    bool found = false;
    for (struct dirent *entry; listing && !found && (entry = readdir(listing));)
        found = text_starts_with(text_of(entry->d_name), prefix);
    if (listing)
        closedir(listing);
    return found;
}

static void open_file(JNIEnv *jni) {
    char own_run[48], prefix[24];
    snprintf(own_run, sizeof own_run, "%" PRId64 "-%d", agent.started_unix_ns, getpid());
    const char *run = agent.options.run ? agent.options.run : own_run;
    Buffer list = {0}, opening = {0};
    const char *class_path = read_class_path(jni, &list);
    project_add_class_path(agent.project, class_path, true);
    write_opening(jni, &opening, run, class_path);

    /* Forks of one run with one class path share a prefix, and only the first stores the fingerprints. */
    snprintf(prefix, sizeof prefix, "jvm-%08" PRIx32 "-",
             (uint32_t)hash_text(text_of(class_path), hash_text(text_of(run), 0)));
    class_path_in_detail = !has_file_with_prefix(agent.options.out, prefix);
    recorder_open_file(agent.recorder, agent.options.out, prefix, &opening);
    file_is_open = true;
    /* If no thread can be had, session_end does the work. */
    describer_started = os_start_thread(&describer, describe_class_path, NULL);
    buffer_release(&list);
    buffer_release(&opening);
}

void session_begin(JNIEnv *jni) {
    if (atomic_flag_test_and_set(&claimed))
        return;
    if (agent.options.out)
        open_file(jni);
    else
        recorder_open_file(agent.recorder, NULL, NULL, NULL);
}

void session_end(JNIEnv *jni) {
    if (file_is_open)
        boundary_cross(jni, BOUNDARY_END, thread_scope(jni));
    if (describer_started)
        pthread_join(describer, NULL);
    if (file_is_open)
        describe_locations(true);
    recorder_close(agent.recorder);
}
