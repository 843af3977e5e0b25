#include "jvm/hooks.h"

#include "jvm/java.h"
#include "jvm/probe.h"
#include "rewrite/class_rewriter.h"

#include <assert.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>

enum { MOST_TABLES = 32, MOST_SITES = 128, HOOKS_PER_SITE = 4, LOCAL_REFERENCES = 64 };

/* The hooks of one method. A site is complete before any class that calls it exists, and never changes. */
typedef struct {
    const Hook *hooks[HOOKS_PER_SITE + 1];
} Site;

static Site sites[MOST_SITES];
static uint32_t site_count;
static pthread_mutex_t sites_lock = PTHREAD_MUTEX_INITIALIZER;

static const Hook *tables[MOST_TABLES + 1];
static uint32_t table_count;

static bool (*agent_is_retired)(JNIEnv *jni);

void hooks_run_until(bool (*is_retired)(JNIEnv *jni)) {
    agent_is_retired = is_retired;
}

void hooks_register(const Hook *table) {
    assert(table_count < MOST_TABLES);
    tables[table_count++] = table;
}

static atomic_bool some_are_missing;

void hooks_report_missing(const char *what) {
    Error warning;
    error_format(&warning, "cannot follow the test framework: %s; its tests are marked incomplete", what);
    some_are_missing = true;
    recorder_fail(agent.recorder, warning.message);
}

bool hooks_are_whole(void) {
    return !some_are_missing;
}

bool hooks_want_class(Text class_name) {
    for (const Hook *const *table = tables; *table; table++)
        for (const Hook *hook = *table; hook->class_name; hook++)
            if (strncmp(hook->class_name, class_name.chars, class_name.length) == 0 &&
                hook->class_name[class_name.length] == '\0')
                return true;
    return false;
}

static bool intern_site(const Site *site, uint32_t *id) {
    pthread_mutex_lock(&sites_lock);
    for (*id = 0; *id < site_count && memcmp(&sites[*id], site, sizeof *site) != 0;)
        ++*id;
    if (*id == site_count && site_count < MOST_SITES)
        sites[site_count++] = *site;
    pthread_mutex_unlock(&sites_lock);
    return *id < MOST_SITES;
}

static bool fits(const Hook *hook, const Member *method) {
    return text_is(method->name, hook->method) && text_starts_with(method->descriptor, hook->descriptor);
}

static void check_required(const ClassFile *class_file, const Hook *hook) {
    if (!hook->required || !text_is(class_file->name, hook->class_name))
        return;
    for (uint32_t i = 0; i < class_file->method_count; i++)
        if (fits(hook, &class_file->methods[i]))
            return;
    Error missing;
    error_format(&missing, "%s has no method %s", hook->class_name, hook->method);
    hooks_report_missing(missing.message);
}

static Probe probe_for(const ClassFile *class_file, const Member *method) {
    Site site = {0};
    Probe probe = {.kind = PROBE_HOOK};
    size_t count = 0;
    for (const Hook *const *table = tables; *table; table++) {
        for (const Hook *hook = *table; hook->class_name && count < HOOKS_PER_SITE; hook++) {
            if (!fits(hook, method) || !text_is(class_file->name, hook->class_name))
                continue;
            site.hooks[count++] = hook;
            probe.hook_exit |= hook->leave != NULL;
            probe.hook_may_skip |= hook->may_skip;
        }
    }
    bool has_own_code = !(method->access & (ACC_ABSTRACT | ACC_NATIVE | ACC_BRIDGE));
    return count > 0 && has_own_code && intern_site(&site, &probe.id) ? probe : (Probe){.kind = PROBE_NONE};
}

static const char *rewrite_parsed(const ClassFile *class_file, Buffer *out) {
    for (const Hook *const *table = tables; *table; table++)
        for (const Hook *hook = *table; hook->class_name; hook++)
            check_required(class_file, hook);
    MethodRewrite *rewrites = calloc(class_file->method_count + 1U, sizeof *rewrites);
    if (!rewrites)
        return "out of memory";
    for (uint32_t i = 0; i < class_file->method_count; i++)
        rewrites[i].probe = probe_for(class_file, &class_file->methods[i]);
    const char *problem = rewrite_class(class_file, rewrites, out);
    for (uint32_t i = 0; i < class_file->method_count && !problem; i++)
        problem = rewrites[i].problem;
    free(rewrites);
    return problem;
}

bool hooks_rewrite_class(Cursor bytes, Buffer *out) {
    ClassFile class_file;
    Error error;
    const char *problem = classfile_parse(&class_file, bytes.at, bytes.left, &error)
                              ? rewrite_parsed(&class_file, out)
                              : error.message;
    classfile_release(&class_file);
    if (problem)
        hooks_report_missing(problem);
    return !problem;
}

static void run_hooks(jint site, HookCall *call, bool entering) {
    JNIEnv *jni = call->jni;
    if (site < 0 || site >= MOST_SITES || agent_is_retired(jni))
        return;
    if ((*jni)->EnsureLocalCapacity(jni, LOCAL_REFERENCES * HOOKS_PER_SITE) != JNI_OK) {
        java_threw(jni);
        recorder_fail(agent.recorder, "out of memory at a test's boundary");
        return;
    }
    bookkeeping_begin(jni);
    for (const Hook *const *hook = sites[site].hooks; *hook && !call->skip; hook++) {
        HookCallback *callback = entering ? (*hook)->enter : (*hook)->leave;
        if (callback)
            callback(call);
    }
    bookkeeping_end(jni);
}

PROBE_NATIVE(jboolean, enterHook, jint site, jobject self, jobject first, jobject second, jobject third) {
    (void)type;
    HookCall call = {.jni = jni, .self = self, .arguments = {first, second, third}};
    run_hooks(site, &call, true);
    return call.skip;
}

PROBE_NATIVE(void, leaveHook, jobject result, jboolean threw, jint site, jobject self) {
    (void)type;
    run_hooks(site, &(HookCall){.jni = jni, .self = self, .result = result, .threw = threw}, false);
}
