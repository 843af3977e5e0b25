#include "observe/threads.h"

#include "jvm/java.h"
#include "observe/common/frames.h"

#include <inttypes.h>
#include <pthread.h>
#include <stdio.h>

enum { MOST_THREADS = 256, MOST_FRAMES = 256, NAME_SIZE = 128 };

typedef struct {
    jweak thread;
    jint identity;
    uint32_t subject; /* once it has been inside project code at a boundary */
    jlong processor_ns;
} Worker;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static Worker workers[MOST_THREADS];
static uint32_t worker_count, subject_count;
static uint32_t crowd; /* the subject for all threads, once there were too many to follow */
static bool any_noted;

/* A stack that cannot be read counts as inside. */
static bool is_inside_project(JNIEnv *jni, jthread thread) {
    jvmtiFrameInfo frames[MOST_FRAMES];
    jint count;
    jvmtiError error = (*agent.jvmti)->GetStackTrace(agent.jvmti, thread, 0, MOST_FRAMES, frames, &count);
    if (error != JVMTI_ERROR_NONE)
        return error != JVMTI_ERROR_THREAD_NOT_ALIVE;
    for (jint i = 0; i < count; i++) {
        const StackFrame *frame = frame_of(jni, frames[i].method);
        if (!frame || frame->method)
            return true;
    }
    return count == MOST_FRAMES;
}

static void drop(JNIEnv *jni, uint32_t index) {
    (*jni)->DeleteWeakGlobalRef(jni, workers[index].thread);
    workers[index] = workers[--worker_count];
}

static bool is_alive(jthread thread) {
    jint state;
    return thread && ((*agent.jvmti)->GetThreadState(agent.jvmti, thread, &state) != JVMTI_ERROR_NONE ||
                      (state & JVMTI_THREAD_STATE_ALIVE));
}

/* One that has a subject stays, to be credited at the boundary. */
static void drop_ended(JNIEnv *jni) {
    for (uint32_t i = worker_count; i-- > 0;) {
        jthread thread = (*jni)->NewLocalRef(jni, workers[i].thread);
        if (!workers[i].subject && !is_alive(thread))
            drop(jni, i);
        java_forget(jni, thread);
    }
}

static bool follow(JNIEnv *jni, jthread thread, jint identity) {
    for (uint32_t i = 0; i < worker_count; i++)
        if (workers[i].identity == identity && (*jni)->IsSameObject(jni, workers[i].thread, thread))
            return true;
    if (worker_count == MOST_THREADS && !crowd)
        drop_ended(jni);
    jweak kept = worker_count < MOST_THREADS ? (*jni)->NewWeakGlobalRef(jni, thread) : NULL;
    if (kept)
        workers[worker_count++] = (Worker){kept, identity, 0, -1};
    return !java_threw(jni) && kept;
}

void threads_note_current(JNIEnv *jni) {
    jthread thread = NULL;
    jint identity;
    bool known = (*agent.jvmti)->GetCurrentThread(agent.jvmti, &thread) == JVMTI_ERROR_NONE &&
                 (*agent.jvmti)->GetObjectHashCode(agent.jvmti, thread, &identity) == JVMTI_ERROR_NONE;
    pthread_mutex_lock(&lock);
    any_noted = true;
    if (!(known && follow(jni, thread, identity)) && !crowd)
        crowd = recorder_subject(agent.recorder, SUBJECT_THREAD, text_of("one of many"), 0);
    pthread_mutex_unlock(&lock);
    java_forget(jni, thread);
}

static uint32_t new_subject(JNIEnv *jni, jthread thread) {
    jvmtiThreadInfo info = {0};
    char name[NAME_SIZE];
    bool named = (*agent.jvmti)->GetThreadInfo(agent.jvmti, thread, &info) == JVMTI_ERROR_NONE && info.name;
    snprintf(name, sizeof name, "%.100s #%" PRIu32, named ? info.name : "", ++subject_count);
    agent_deallocate(info.name);
    java_forget(jni, info.thread_group);
    java_forget(jni, info.context_class_loader);
    return recorder_subject(agent.recorder, SUBJECT_THREAD, text_of(name), 0);
}

static void credit(uint32_t scope, uint32_t subject) {
    watch_use_on_any_thread(scope, USE_READ, subject);
    watch_use_on_any_thread(scope, USE_MAY_HAVE_CHANGED, subject);
}

/* The JVM keeps no time for a virtual thread, or for one that has ended. */
static bool has_worked(Worker *worker, jthread thread) {
    jlong before = worker->processor_ns;
    return !thread ||
           (*watch.jvmti)->GetThreadCpuTime(watch.jvmti, thread, &worker->processor_ns) != JVMTI_ERROR_NONE ||
           worker->processor_ns != before;
}

/* False if it need not be followed any further. */
static bool look_at(JNIEnv *jni, Worker *worker, jthread thread, uint32_t scope) {
    if (!has_worked(worker, thread))
        return true;
    bool inside = is_alive(thread) && is_inside_project(jni, thread);
    if (inside && !worker->subject)
        worker->subject = new_subject(jni, thread);
    if (inside || worker->subject)
        credit(scope, worker->subject);
    /* Looking at its stack may have woken it. */
    if (inside)
        (void)has_worked(worker, thread);
    return inside;
}

static void look_at_workers(JNIEnv *jni, uint32_t scope) {
    jthread current = NULL;
    if (worker_count > 0 && (*agent.jvmti)->GetCurrentThread(agent.jvmti, &current) != JVMTI_ERROR_NONE)
        watch_fail();
    for (uint32_t i = worker_count; i-- > 0;) {
        jthread thread = (*jni)->NewLocalRef(jni, workers[i].thread);
        if ((*jni)->IsSameObject(jni, thread, current) || !look_at(jni, &workers[i], thread, scope))
            drop(jni, i);
        java_forget(jni, thread);
    }
    java_forget(jni, current);
    if (crowd && any_noted)
        credit(scope, crowd);
    any_noted = false;
}

bool threads_cross(JNIEnv *jni, Boundary boundary, uint32_t scope) {
    pthread_mutex_lock(&lock);
    bool others = worker_count > 0 || any_noted;
    if (others && (boundary == BOUNDARY_BEGIN || boundary == BOUNDARY_END))
        look_at_workers(jni, scope);
    pthread_mutex_unlock(&lock);
    return others;
}
