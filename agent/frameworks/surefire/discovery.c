#include "frameworks/surefire/discovery.h"

#include "base/hash.h"
#include "frameworks/common/finds.h"
#include "frameworks/common/key_set.h"
#include "frameworks/common/plans.h"
#include "frameworks/surefire/provider_settings.h"
#include "jvm/activities.h"
#include "jvm/java.h"

#include <stdio.h>

static void list_idle_classes(const Plan *plan, uint64_t filter, KeySet *idle) {
    char start[sizeof(uint64_t) * 2 + 2];
    snprintf(start, sizeof start, PLAN_IDLE_FORMAT, filter, "");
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
    uint64_t filter = provider_settings_digest();
    if (!filter || !agent.options.baseline || call->threw || !activities_are_idle() || !plans_schedule())
        return;
    KeySet idle = EMPTY_KEY_SET;
    list_idle_classes(plans_schedule()->plan, filter, &idle);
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
    {"org/apache/maven/surefire/util/DefaultScanResult", "from", "(Ljava/util/Map;", NULL,
     .leave = on_scan_left},
    {"org/apache/maven/surefire/api/util/DefaultScanResult", "from", "(Ljava/util/Map;", NULL,
     .leave = on_scan_left},
    {"org/apache/maven/surefire/junit4/JUnit4Provider", "execute", "(" JAVA_CLASS, on_junit4_entered,
     .leave = on_junit4_left},
    {0},
};
