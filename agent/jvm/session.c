#include "jvm/session.h"

#include "base/hash.h"
#include "fingerprint/snapshot.h"
#include "jvm/boundaries.h"
#include "jvm/chooser.h"
#include "jvm/opening.h"
#include "jvm/probe.h"
#include "jvm/settings.h"
#include "os/signals.h"

#include <dirent.h>
#include <inttypes.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { LOCAL_REFERENCES = 64 };

static atomic_flag claimed = ATOMIC_FLAG_INIT;
static atomic_bool file_is_open, describer_started;
static pthread_t describer;
static bool class_path_in_detail;

/* Recursive, since the Java code that it calls may be a project's and come back here. */
static pthread_mutex_t preparing;
static atomic_bool is_prepared;
static Buffer settings;
static Plan choice;
static bool has_choice;

bool session_start(void) {
    pthread_mutexattr_t recursive;
    settings_start();
    return pthread_mutexattr_init(&recursive) == 0 &&
           pthread_mutexattr_settype(&recursive, PTHREAD_MUTEX_RECURSIVE) == 0 &&
           pthread_mutex_init(&preparing, &recursive) == 0;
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

static const char *run_id(void) {
    static char own[48];
    const char *given = has_choice ? plan_note(&choice, "run", 0) : agent.options.run;
    snprintf(own, sizeof own, "%" PRId64 "-%d", agent.started_unix_ns, getpid());
    return given ? given : own;
}

/* Gives a hash of the class path. */
static uint64_t describe_jvm(JNIEnv *jni, Buffer *out) {
    Buffer list = {0};
    append_class_path(jni, &list);
    const char *class_path = list.failed ? "" : (const char *)list.bytes;
    project_add_class_path(agent.project, class_path, true);
    write_opening(jni, out, run_id(), class_path);
    buffer_append(out, settings.bytes, settings.length);
    out->failed |= list.failed || settings.failed;
    uint64_t hash = hash_text(text_of(class_path), 0);
    buffer_release(&list);
    return hash;
}

static void add_location(const char *path, LocationKind kind, void *question) {
    write_location(question, &(LocationRecord){kind, text_of(path), .digest = DIGEST_MISSING});
}

/* The properties that follow the opening are the question's alone, and are never stored. */
static void ask(JNIEnv *jni) {
    Buffer question = {0}, options = {0};
    describe_jvm(jni, &question);
    append_jvm_options(jni, &options);
    buffer_u8(&options, '\0');
    write_property(&question, "arguments", options.failed ? "" : (const char *)options.bytes);
    write_java_property(jni, &question, "named", "test");
    write_java_property(jni, &question, "named", "it.test");
    project_visit_locations(agent.project, add_location, &question);
    Error error;
    has_choice = chooser_ask(&question, &choice, &error);
    if (!has_choice) {
        error_format(&error, "%s; all tests run, and the baseline stays as it is", error.message);
        recorder_warn(agent.recorder, error.message);
    }
    buffer_release(&question);
    buffer_release(&options);
}

static void prepare(JNIEnv *jni) {
    static bool has_begun;
    if (has_begun || (*jni)->PushLocalFrame(jni, LOCAL_REFERENCES) != JNI_OK) {
        java_threw(jni);
        return;
    }
    has_begun = true;
    Buffer class_path = {0};
    append_class_path(jni, &class_path);
    if (!class_path.failed)
        project_add_class_path(agent.project, (const char *)class_path.bytes, true);
    settings.failed = class_path.failed;
    buffer_release(&class_path);
    write_settings(jni, &settings);
    if (agent.options.baseline)
        ask(jni);
    (*jni)->PopLocalFrame(jni, NULL);
    is_prepared = true;
}

const Plan *session_prepare(void) {
    JNIEnv *jni;
    if (!is_prepared && options_record_all(&agent.options) &&
        (*agent.vm)->GetEnv(agent.vm, (void **)&jni, JNI_VERSION_1_6) == JNI_OK) {
        pthread_mutex_lock(&preparing);
        prepare(jni);
        pthread_mutex_unlock(&preparing);
    }
    return is_prepared && has_choice ? &choice : NULL;
}

static void open_file(JNIEnv *jni, const char *directory) {
    Buffer opening = {0};
    char prefix[24];
    /* Forks of one run with one class path share a prefix, and only the first stores the fingerprints. */
    uint64_t class_path = describe_jvm(jni, &opening);
    snprintf(prefix, sizeof prefix, "jvm-%08" PRIx32 "-", (uint32_t)hash_text(text_of(run_id()), class_path));
    class_path_in_detail = !has_file_with_prefix(directory, prefix);
    recorder_open_file(agent.recorder, directory, prefix, &opening);
    file_is_open = true;
    /* If no thread can be had, session_end does the work. */
    describer_started = os_start_thread(&describer, describe_class_path, NULL);
    buffer_release(&opening);
}

void session_begin(JNIEnv *jni) {
    if (atomic_flag_test_and_set(&claimed))
        return;
    const Plan *chosen = session_prepare();
    const char *directory = chosen ? plan_note(chosen, "out", 0) : agent.options.out;
    if (directory && (chosen || !agent.options.baseline))
        open_file(jni, directory);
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
