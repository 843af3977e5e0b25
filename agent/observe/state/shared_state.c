#include "observe/state/shared_state.h"

#include "base/clock.h"
#include "jvm/java.h"
#include "jvm/probe.h"
#include "observe/state/field_slots.h"
#include "observe/state/object_hash.h"
#include "observe/state/roots.h"
#include "observe/state/static_fields.h"

#include <pthread.h>

/* The lock of the state. The only Java that runs under it is the JDK's, and loads no class. */
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static Buffer field_uses, reads, assignments, touched;
static bool anything_touched;
static int64_t last_check_ns;

/* An instance's tag is the only scope that has used it, or this once it is a root. */
enum { TAG_OF_ROOT = -1 };

bool shared_state_start(JNIEnv *jni) {
    last_check_ns = clock_monotonic_ns();
    return object_hash_start(jni);
}

void shared_state_add_class(JNIEnv *jni, jclass type, Text class_name) {
    pthread_mutex_lock(&lock);
    bool added = static_fields_add_class(jni, type, class_name);
    pthread_mutex_unlock(&lock);
    if (!added)
        watch_lose_all();
}

void shared_state_use_field(uint32_t scope, Text owner, Text name, UseKind kind) {
    pthread_mutex_lock(&lock);
    uint32_t subject = static_field_find(owner, name);
    anything_touched |= subject != 0;
    pthread_mutex_unlock(&lock);
    if (subject)
        watch_use_on_any_thread(scope, kind, subject);
}

/* A field that is not the project's is looked for again each time, since its class may be yet to load. */
static uint32_t subject_of(const FieldUse *use) {
    if (!*use->subject)
        *use->subject = static_field_find(use->owner, use->name);
    return *use->subject || use->owner.length == 0 ? *use->subject
                                                   : static_field_subject(use->owner, use->name);
}

static void credit(uint32_t scope, UseKind kind, const Buffer *subjects) {
    if (subjects->length > 0)
        scope_use(agent.recorder, scope, kind, (const uint32_t *)(const void *)subjects->bytes,
                  (uint32_t)(subjects->length / sizeof(uint32_t)));
}

/* The probes do not say which thread they ran on. */
static void credit_fields(JNIEnv *jni, uint32_t scope, bool others_worked) {
    buffer_clear(&field_uses);
    buffer_clear(&reads);
    buffer_clear(&assignments);
    bool collected = field_slots_collect(jni, &field_uses), overlapping = scopes_overlap(agent.recorder);
    const FieldUse *uses = (const FieldUse *)(const void *)field_uses.bytes;
    for (size_t i = 0; i < field_uses.length / sizeof *uses; i++) {
        uint32_t subject = subject_of(&uses[i]);
        if (uses[i].read || (uses[i].read_own_value && overlapping))
            buffer_append(&reads, &subject, sizeof subject);
        if (uses[i].assigned)
            buffer_append(&assignments, &subject, sizeof subject);
    }
    if (!collected || reads.failed || assignments.failed)
        watch_fail();
    anything_touched |= field_uses.length > 0;
    credit(scope, USE_READ, &reads);
    credit(scope, USE_ASSIGNED, &assignments);
    if (overlapping || others_worked) {
        credit(EVERY_RUNNING_SCOPE, USE_READ, &reads);
        credit(EVERY_RUNNING_SCOPE, USE_ASSIGNED, &assignments);
    }
}

/* All that the scope ever touched, since it may have kept a reference. */
static void check_touched(JNIEnv *jni, uint32_t scope) {
    buffer_clear(&touched);
    scope_append_touched(agent.recorder, scope, &touched);
    if (touched.failed)
        watch_fail();
    int64_t elapsed = clock_monotonic_ns() - last_check_ns;
    const uint32_t *subjects = (const uint32_t *)(const void *)touched.bytes;
    for (size_t i = 0; i < touched.length / sizeof *subjects; i++)
        roots_check(jni, subjects[i], scope, elapsed);
    anything_touched = false;
    last_check_ns = clock_monotonic_ns();
}

/* The initializer's own frame lies under that of the probe's native method. */
static void settle_initialized_class(JNIEnv *jni) {
    jvmtiEnv *jvmti = agent.jvmti;
    jmethodID method;
    jlocation location;
    jclass type;
    if ((*jvmti)->GetFrameLocation(jvmti, NULL, 1, &method, &location) != JVMTI_ERROR_NONE ||
        (*jvmti)->GetMethodDeclaringClass(jvmti, method, &type) != JVMTI_ERROR_NONE) {
        watch_lose_all();
        return;
    }
    static_fields_settle_class(jni, type);
    java_forget(jni, type);
}

void shared_state_cross(JNIEnv *jni, Boundary boundary, uint32_t scope, bool others_worked) {
    pthread_mutex_lock(&lock);
    credit_fields(jni, scope, others_worked);
    if (boundary == BOUNDARY_INITIALIZER_END)
        settle_initialized_class(jni);
    if (boundary == BOUNDARY_END || boundary == BOUNDARY_INITIALIZER_END ||
        (boundary == BOUNDARY_BEGIN && anything_touched))
        check_touched(jni, scope);
    anything_touched |= boundary == BOUNDARY_INITIALIZER_END;
    pthread_mutex_unlock(&lock);
}

void shared_state_finish(JNIEnv *jni) {
    pthread_mutex_lock(&lock);
    roots_catch_up(jni);
    pthread_mutex_unlock(&lock);
}

static uint32_t subject_of_instance(JNIEnv *jni, jobject instance) {
    Buffer name = {0};
    uint32_t subject = watch_append_class_of(jni, instance, &name) && !name.failed
                           ? recorder_subject(agent.recorder, SUBJECT_INSTANCE, buffer_as_text(&name), 0)
                           : 0;
    buffer_release(&name);
    return subject;
}

/* Most instances serve one test, so none is looked into before a second scope uses it. */
static bool use_shared_instance(JNIEnv *jni, jobject instance, uint32_t scope, jlong tag) {
    uint32_t subject = subject_of_instance(jni, instance);
    watch_use(scope, USE_READ, subject);
    anything_touched = true;
    if (tag == TAG_OF_ROOT)
        return true;
    scope_use_late(agent.recorder, (uint32_t)tag, USE_READ, subject);
    scope_use_late(agent.recorder, (uint32_t)tag, USE_MAY_HAVE_CHANGED, subject);
    return root_of_object(jni, subject, instance) &&
           (*watch.jvmti)->SetTag(watch.jvmti, instance, TAG_OF_ROOT) == JVMTI_ERROR_NONE;
}

PROBE_NATIVE(void, seeInstance, jobject instance) {
    (void)type;
    /* The method is public, and the tag of a class is its shape. */
    jclass classes = (*jni)->GetObjectClass(jni, watch.type);
    if (!instance || !classes || (*jni)->IsInstanceOf(jni, instance, classes))
        return;
    uint32_t scope = scope_at_work(agent.recorder, thread_scope(jni));
    jlong tag;
    pthread_mutex_lock(&lock);
    bool followed = (*watch.jvmti)->GetTag(watch.jvmti, instance, &tag) == JVMTI_ERROR_NONE;
    if (followed && !tag)
        followed = (*watch.jvmti)->SetTag(watch.jvmti, instance, scope) == JVMTI_ERROR_NONE;
    else if (followed && tag != scope)
        followed = use_shared_instance(jni, instance, scope, tag);
    pthread_mutex_unlock(&lock);
    if (!followed)
        watch_fail();
}
