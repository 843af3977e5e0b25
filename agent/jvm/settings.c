#include "jvm/settings.h"

#include "base/hash.h"
#include "base/path.h"
#include "fingerprint/file_digest.h"
#include "fingerprint/snapshot.h"
#include "format/writer.h"
#include "jvm/agent.h"
#include "jvm/java_arrays.h"

#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>

#define JAVA_PROPERTIES "Ljava/util/Properties;"

static Whereabouts where = {"", "", ""};
static _Atomic uint64_t runner_digest;

void settings_set_checkout(const char *path) {
    where.checkout = path;
}

void settings_start(void) {
    const char *java_home = startup_property("java.home"), *user_home = getenv("HOME");
    where.java_home = java_home ? java_home : "";
    where.user_home = user_home ? user_home : "";
}

Whereabouts settings_whereabouts(void) {
    return where;
}

void settings_add_of_runner(Text setting) {
    runner_digest += setting_digest(setting, where);
}

void settings_lose_runner(void) {
    runner_digest += (uint64_t)agent.started_unix_ns;
}

/* From the field, since System's methods are watched. */
static jobject system_properties(JNIEnv *jni) {
    jclass type = (*jni)->FindClass(jni, "java/lang/System");
    jfieldID field = type ? (*jni)->GetStaticFieldID(jni, type, "props", JAVA_PROPERTIES) : NULL;
    jobject properties = field ? (*jni)->GetStaticObjectField(jni, type, field) : NULL;
    bool threw = java_threw(jni);
    java_forget(jni, type);
    return threw ? NULL : properties;
}

static bool append_value(JNIEnv *jni, jobject properties, jobject key, Buffer *out) {
    jobject value =
        key ? java_call(jni, properties, "getProperty", "(" JAVA_STRING ")" JAVA_STRING, key) : NULL;
    bool appended = java_append_string(jni, value, out);
    java_forget(jni, value);
    return appended;
}

/* Forgets the reference to the properties. */
static bool append_named(JNIEnv *jni, jobject properties, const char *name, Buffer *out) {
    jobject key = (*jni)->NewStringUTF(jni, name);
    bool appended = !java_threw(jni) && append_value(jni, properties, key, out);
    java_forget(jni, key);
    java_forget(jni, properties);
    return appended;
}

bool append_system_property(JNIEnv *jni, const char *key, Buffer *out) {
    return append_named(jni, system_properties(jni), key, out);
}

/* Unlike the management beans, this loads nothing that a test could notice. Java 9 moved the class. */
bool append_jvm_options(JNIEnv *jni, Buffer *out) {
    jobject properties =
        java_call_static(jni, "jdk/internal/vm/VMSupport", "getAgentProperties", "()" JAVA_PROPERTIES);
    if (!properties)
        properties = java_call_static(jni, "sun/misc/VMSupport", "getAgentProperties", "()" JAVA_PROPERTIES);
    return append_named(jni, properties, "sun.jvm.args", out);
}

static void write_setting(Buffer *out, Text name, uint64_t digest) {
    char *key, value[24];
    snprintf(value, sizeof value, "%" PRIx64, digest);
    if (asprintf(&key, SETTING_PREFIX "%.*s", TEXT_ARGS(name)) < 0) {
        out->failed = true;
        return;
    }
    write_property(out, key, value);
    free(key);
}

/* IntelliJ gives its agents a new port or file on each run. */
static bool is_agent_of_ide(Text option) {
    return text_starts_with(option, "-javaagent:") &&
           (text_contains(option, "/idea_rt.jar") || text_contains(option, "/debugger-agent.jar"));
}

/* Properties count on their own, and the class path by its contents. */
static bool option_counts(Text option) {
    return !is_agent_of_ide(option) && !text_starts_with(option, "-D") &&
           !text_starts_with(option, "--module-path") && !text_starts_with(option, "-agentlib:jdwp") &&
           !(text_starts_with(option, "-agentpath:") && text_contains(option, "libcoppice"));
}

/* An agent's jar, and what joins the JDK's own classes, is on no class path and may change in place. */
static void append_code_digests(Text option, Buffer *out) {
    Text paths = option, name;
    if (!text_split(&paths, ':', &name) ||
        !(text_is(name, "-javaagent") || text_starts_with(name, "-Xbootclasspath")))
        return;
    if (text_is(name, "-javaagent"))
        text_split(&(Text){paths.chars, paths.length}, '=', &paths);
    char path[PATH_MAX];
    for (Text entry; text_split(&paths, ':', &entry);) {
        snprintf(path, sizeof path, "%.*s", TEXT_ARGS(entry));
        buffer_u64(out, snapshot_digest(path));
    }
}

static bool write_options(JNIEnv *jni, Buffer *out) {
    Buffer all = {0}, kept = {0};
    bool read = append_jvm_options(jni, &all);
    for (Text rest = buffer_as_text(&all); rest.length > 0;) {
        const char *end = memmem(rest.chars, rest.length, " -", 2);
        Text option = {rest.chars, end ? (size_t)(end - rest.chars) : rest.length};
        if (option_counts(option)) {
            buffer_u32(&kept, setting_digest(option, where));
            append_code_digests(option, &kept);
        }
        size_t taken = option.length + (end != NULL);
        rest = (Text){rest.chars + taken, rest.length - taken};
    }
    read &= !all.failed && !kept.failed;
    if (read)
        write_setting(out, text_of(SETTING_OPTIONS), hash_text(buffer_as_text(&kept), 0));
    buffer_release(&all);
    buffer_release(&kept);
    return read;
}

static bool write_properties(JNIEnv *jni, Buffer *out) {
    jobject properties = system_properties(jni);
    jobjectArray keys =
        java_to_array(jni, java_call(jni, properties, "stringPropertyNames", "()Ljava/util/Set;"));
    Buffer name = {0}, value = {0};
    bool read = keys != NULL;
    for (jsize i = 0, count = java_length(jni, keys); read && i < count; i++) {
        jobject key = java_element(jni, keys, i);
        buffer_clear(&name);
        buffer_clear(&value);
        read = java_append_string(jni, key, &name) && append_value(jni, properties, key, &value);
        if (read && setting_reach(buffer_as_text(&name)) != SETTING_INCIDENTAL)
            write_setting(out, buffer_as_text(&name), setting_digest(buffer_as_text(&value), where));
        java_forget(jni, key);
    }
    buffer_release(&name);
    buffer_release(&value);
    return read;
}

/* A jar's name has the project's version in it. Dependencies count by their contents, elsewhere. */
static void add_location(const char *path, LocationKind kind, void *hash) {
    Text place = text_ends_with(text_of(path), ".jar") ? path_parent(text_of(path)) : text_of(path);
    uint32_t digest = setting_digest(place, where);
    if (kind != LOCATION_DEPENDENCY)
        *(uint64_t *)hash = hash_bytes(&digest, sizeof digest, *(uint64_t *)hash + kind);
}

/* The options come last, and so say that the rest is whole. */
void write_settings(JNIEnv *jni, Buffer *out) {
    uint32_t zone = variable_digest(text_of("TZ"), where);
    write_setting(out, text_of(SETTING_ZONE), zone ? zone : file_digest(SUBJECT_FILE, "/etc/localtime"));
    uint64_t class_path = 0;
    project_visit_locations(agent.project, add_location, &class_path);
    write_setting(out, text_of(SETTING_CLASS_PATH), class_path);
    const char *of_gradle = getenv("COPPICE_RUNNER");
    if (of_gradle && *of_gradle)
        settings_add_of_runner(text_of(of_gradle));
    if (runner_digest)
        write_setting(out, text_of(SETTING_RUNNER), runner_digest);
    if (!write_properties(jni, out) || !write_options(jni, out))
        recorder_warn(agent.recorder,
                      "cannot read this JVM's settings, so `coppice test` runs all its tests");
}
