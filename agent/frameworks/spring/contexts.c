#include "frameworks/spring/contexts.h"

#include "base/hash.h"
#include "jvm/activities.h"
#include "jvm/boundaries.h"
#include "jvm/java.h"
#include "jvm/probe.h"
#include "record/uses.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

#define CONFIGURATION "Lorg/springframework/test/context/MergedContextConfiguration;"

/* One start of a context. After @DirtiesContext or an eviction the same configuration starts anew. */
typedef struct Start {
    struct Start *next;
    uint32_t scope;
    uint64_t name_hash; /* without its number */
    jweak context;      /* NULL until it has started */
} Start;

/* The context that a test class was given last. */
typedef struct User {
    struct User *next;
    uint64_t class_hash;
    uint32_t scope;
} User;

/* Held across JNI calls that run no Java code. Both lists have the newest first, and are never freed. */
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static Start *starts;
static User *users;

static void lose_context(void) {
    recorder_fail(agent.recorder,
                  "cannot follow a Spring context; the tests that use it are marked incomplete");
}

static bool append_test_class(JNIEnv *jni, jobject holder, Buffer *name) {
    return java_append_result(jni, java_call(jni, holder, "getTestClass", "()" JAVA_CLASS), "getName", name);
}

static void append_number(Buffer *name, const char *what, uint32_t number) {
    char text[32];
    snprintf(text, sizeof text, ", %s %u", what, number);
    if (number > 1)
        buffer_append_text(name, text_of(text));
}

/* After the class that first asks for it: the cache's own key holds identity hashes. */
static bool append_name(JNIEnv *jni, jobject configuration, Start *start, Buffer *name) {
    buffer_append_text(name, text_of("Spring context of "));
    if (!append_test_class(jni, configuration, name))
        return false;
    uint32_t level = 1, number = 1;
    for (jobject at = configuration; (at = java_call(jni, at, "getParent", "()" CONFIGURATION));)
        level++;
    append_number(name, "level", level);
    start->name_hash = hash_text(buffer_as_text(name), 0);
    pthread_mutex_lock(&lock);
    for (const Start *other = starts; other; other = other->next)
        number += other->name_hash == start->name_hash;
    pthread_mutex_unlock(&lock);
    append_number(name, "start", number);
    return !name->failed;
}

static void need(JNIEnv *jni, uint32_t scope) {
    scope_use(agent.recorder, thread_scope(jni), USE_NEEDED, &scope, 1);
}

static uint32_t open_once(JNIEnv *jni, Text name) {
    uint32_t own = thread_scope(jni);
    boundary_cross(jni, BOUNDARY_BEGIN, own);
    ScopeStart start = {.kind = SCOPE_ONCE, .name = name, .parent = own ? own : scope_shared(agent.recorder)};
    uint32_t scope = scope_open(agent.recorder, &start);
    if (scope && !thread_push_scope(jni, scope, false)) {
        scope_close(agent.recorder, scope);
        scope = 0;
    }
    threads_share_scope(jni);
    return scope;
}

static bool is_followed(void) {
    return agent.options.out && !activities_are_idle();
}

static void on_start(HookCall *call) {
    if (!is_followed())
        return;
    Start *start = calloc(1, sizeof *start);
    Buffer name = {0};
    if (start && append_name(call->jni, call->arguments[0], start, &name) &&
        (start->scope = open_once(call->jni, buffer_as_text(&name)))) {
        pthread_mutex_lock(&lock);
        start->next = starts;
        starts = start;
        pthread_mutex_unlock(&lock);
    } else {
        free(start);
        lose_context();
    }
    buffer_release(&name);
}

static void on_started(HookCall *call) {
    JNIEnv *jni = call->jni;
    uint32_t scope = thread_scope(jni);
    pthread_mutex_lock(&lock);
    Start *start = starts;
    while (start && start->scope != scope)
        start = start->next;
    if (start && !call->threw)
        start->context = (*jni)->NewWeakGlobalRef(jni, call->result);
    pthread_mutex_unlock(&lock);
    java_threw(jni);
    if (!start)
        return;
    if (call->threw)
        scope_report(agent.recorder, scope, OUTCOME_FAILED);
    boundary_cross(jni, BOUNDARY_END, scope);
    thread_pop_scope(jni, scope);
    scope_close(agent.recorder, scope);
    threads_share_scope(jni);
    need(jni, scope);
}

static uint32_t scope_of_context(JNIEnv *jni, jobject context) {
    pthread_mutex_lock(&lock);
    const Start *start = starts;
    while (start && !(start->context && (*jni)->IsSameObject(jni, start->context, context)))
        start = start->next;
    pthread_mutex_unlock(&lock);
    return start ? start->scope : 0;
}

/* Also for a parent, while its child starts. A context whose start was not seen holds unknown work. */
static void on_handed_out(HookCall *call) {
    if (!is_followed() || call->threw)
        return;
    uint32_t scope = scope_of_context(call->jni, call->result);
    if (scope)
        need(call->jni, scope);
    else
        lose_context();
}

/* Gives the class's context, after setting it if `scope` is not 0. */
static uint32_t context_of_class(JNIEnv *jni, jobject test_context, uint32_t scope) {
    Buffer name = {0};
    append_test_class(jni, test_context, &name);
    uint64_t hash = hash_text(buffer_as_text(&name), 0);
    buffer_release(&name);
    pthread_mutex_lock(&lock);
    User *user = users;
    while (user && user->class_hash != hash)
        user = user->next;
    if (!user && scope && (user = malloc(sizeof *user))) {
        *user = (User){users, hash, scope};
        users = user;
    }
    if (user && scope)
        user->scope = scope;
    scope = user ? user->scope : 0;
    pthread_mutex_unlock(&lock);
    return scope;
}

static void on_given_to_class(HookCall *call) {
    uint32_t scope = is_followed() && !call->threw ? scope_of_context(call->jni, call->result) : 0;
    if (scope && !context_of_class(call->jni, call->self, scope))
        lose_context();
}

/* An instance that serves several tests keeps the beans that it was given, and need not ask again. */
static void on_test_prepared(HookCall *call) {
    if (!is_followed())
        return;
    jobject test_context = java_call(call->jni, call->self, "getTestContext",
                                     "()Lorg/springframework/test/context/TestContext;");
    uint32_t scope = context_of_class(call->jni, test_context, 0);
    if (scope)
        need(call->jni, scope);
}

#define PACKAGE "org/springframework/test/context/"
#define DELEGATE PACKAGE "cache/DefaultCacheAwareContextLoaderDelegate"

const Hook SPRING_HOOKS[] = {
    {DELEGATE, "loadContextInternal", "(" CONFIGURATION, .enter = on_start, .leave = on_started,
     .required = true},
    {DELEGATE, "loadContextInAotMode", "(", .enter = on_start, .leave = on_started},
    {DELEGATE, "loadContext", "(" CONFIGURATION, .leave = on_handed_out, .required = true},
    {PACKAGE "support/DefaultTestContext", "getApplicationContext", "()", .leave = on_given_to_class},
    {PACKAGE "TestContextManager", "beforeTestMethod", "(", .leave = on_test_prepared},
    {0},
};
