#include "frameworks/surefire/discovery.h"

#include "base/hash.h"
#include "base/path.h"
#include "frameworks/common/finds.h"
#include "frameworks/common/key_set.h"
#include "frameworks/common/plans.h"
#include "jvm/activities.h"
#include "jvm/java_arrays.h"

#include <stdatomic.h>
#include <stdio.h>

#define CLASS_KEY "tc."

/* A digest of the provider's settings, or 0 while they are unknown. */
static _Atomic uint64_t filter;

/* These differ between runs or machines, and decide nothing within a class. Any other may be a filter. */
static bool is_incidental(Text key) {
    static const char *const STARTS[] = {CLASS_KEY,
                                         "classPathUrl.",
                                         "fork",
                                         "mainCliOptions",
                                         "pluginPid",
                                         "reportsDirectory",
                                         "runOrderRandomSeed",
                                         "runStatisticsFile",
                                         "testClassesDirectory",
                                         "testSuiteDefinitionTestSourceDirectory"};
    return text_starts_with_any(key, STARTS, sizeof STARTS / sizeof *STARTS);
}

static uint64_t digest_setting(Text key, Text value) {
    bool is_own_jar = text_starts_with(key, "surefireClassPathUrl.");
    return is_incidental(key) ? 0 : hash_text(is_own_jar ? path_last_name(value) : value, hash_text(key, 0));
}

static uint64_t digest_settings(JNIEnv *jni, jobject settings) {
    jobjectArray entries = java_to_array(jni, java_call(jni, settings, "entrySet", "()Ljava/util/Set;"));
    Buffer line = {0};
    uint64_t sum = 0;
    bool is_whole = true;
    for (jsize i = 0, count = java_length(jni, entries); is_whole && i < count; i++) {
        jobject entry = java_element(jni, entries, i);
        buffer_clear(&line);
        is_whole = java_append_result(jni, entry, "toString", &line) && !line.failed;
        Text value = buffer_as_text(&line), key = value;
        text_split(&value, '=', &key);
        sum += digest_setting(key, value);
        java_forget(jni, entry);
    }
    buffer_release(&line);
    return is_whole ? sum : 0;
}

static void on_scan_entered(HookCall *call) {
    if (agent.options.baseline && activities_are_idle())
        filter = digest_settings(call->jni, call->arguments[0]);
}

static void list_idle_classes(const Plan *plan, KeySet *idle) {
    char start[sizeof(uint64_t) * 2 + 2];
    snprintf(start, sizeof start, PLAN_IDLE_FORMAT, (uint64_t)filter, "");
    for (const PlanNote *note = plan->notes; note < plan->notes + plan->note_count; note++)
        if (strcmp(note->key, PLAN_IDLE) == 0 && text_starts_with(text_of(note->value), start))
            key_set_add(idle, hash_text(text_of(note->value + strlen(start)), 0));
}

static void drop_idle_classes(JNIEnv *jni, jobject names, KeySet *idle) {
    Buffer name = {0};
    for (jint i = java_call_int(jni, names, "size", "()I"); i-- > 0;) {
        jobject element = java_call(jni, names, "get", "(I)" JAVA_OBJECT, i);
        buffer_clear(&name);
        bool is_named = java_append_string(jni, element, &name) && !name.failed;
        if (is_named && !idle->overflowed && key_set_has(idle, hash_text(buffer_as_text(&name), 0)))
            java_forget(jni, java_call(jni, names, "remove", "(I)" JAVA_OBJECT, i));
        else if (is_named)
            finds_add_given_class(buffer_as_text(&name));
        java_forget(jni, element);
    }
    buffer_release(&name);
}

/* The result shows its list through an unmodifiable view. */
static void on_scan_left(HookCall *call) {
    JNIEnv *jni = call->jni;
    if (!filter || call->threw || !activities_are_idle() || !plans_schedule())
        return;
    KeySet idle = EMPTY_KEY_SET;
    list_idle_classes(plans_schedule()->plan, &idle);
    jobject view = java_call(jni, call->result, "getClasses", "()Ljava/util/List;");
    drop_idle_classes(jni, java_field(jni, view, "list", "Ljava/util/List;"), &idle);
    key_set_release(&idle);
    finds_start(filter);
}

/* JUnit 4's runner of a suite does not tell which class made it. A test may run a provider of its own. */
static _Thread_local struct {
    uint32_t depth;
    bool is_search;
} execution;

static void on_junit4_entered(HookCall *call) {
    Buffer name = {0};
    if (execution.depth++ == 0 && activities_are_idle()) {
        java_append_result(call->jni, call->arguments[0], "getName", &name);
        execution.is_search = finds_begin(buffer_as_text(&name));
    }
    buffer_release(&name);
}

static void on_junit4_left(HookCall *call) {
    if (--execution.depth > 0 || !execution.is_search)
        return;
    if (call->threw)
        finds_spoil();
    finds_end();
    execution.is_search = false;
}

const Hook SUREFIRE_DISCOVERY_HOOKS[] = {
    {"org/apache/maven/surefire/util/DefaultScanResult", "from", "(Ljava/util/Map;", on_scan_entered,
     .leave = on_scan_left},
    {"org/apache/maven/surefire/api/util/DefaultScanResult", "from", "(Ljava/util/Map;", on_scan_entered,
     .leave = on_scan_left},
    {"org/apache/maven/surefire/junit4/JUnit4Provider", "execute", "(" JAVA_CLASS, on_junit4_entered,
     .leave = on_junit4_left},
    {0},
};
