#include "jvm/opening.h"

#include "jvm/agent.h"
#include "jvm/settings.h"

#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static char observed[64];

void opening_observes(const char *word) {
    size_t length = strlen(observed);
    snprintf(observed + length, sizeof observed - length, "%s%s", length ? "," : "", word);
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
void append_class_path(JNIEnv *jni, Buffer *list) {
    append_system_property(jni, "java.class.path", list);
    end_entry(list);
    append_system_property(jni, "jdk.module.path", list);
    end_entry(list);
    append_context_loader_urls(jni, list);
    list->length -= list->length > 0;
    buffer_u8(list, '\0');
}

void write_java_property(JNIEnv *jni, Buffer *out, const char *key, const char *name) {
    Buffer value = {0};
    bool found = append_system_property(jni, name, &value);
    buffer_u8(&value, '\0');
    if (found && !value.failed)
        write_property(out, key, (const char *)value.bytes);
    buffer_release(&value);
}

void write_opening(JNIEnv *jni, Buffer *out, const char *run, const char *class_path) {
    const Options *options = &agent.options;
    const char *checkout = settings_whereabouts().checkout;
    char started[24], directory[PATH_MAX];
    snprintf(started, sizeof started, "%" PRId64, agent.started_unix_ns);
    const char *const properties[][2] = {
        {"agent", COPPICE_VERSION},
        {"options", options->text},
        {"run", run},
        {"module", getcwd(directory, sizeof directory)},
        {"checkout", *checkout ? checkout : NULL},
        {"mode", options->record == RECORD_TIME ? "time" : "paths"},
        {"plan", options->baseline ? "baseline" : options->plan},
        {"task", getenv("COPPICE_TASK")},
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
