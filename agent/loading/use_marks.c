#include "loading/use_marks.h"

#include "jvm/activities.h"
#include "jvm/agent.h"
#include "jvm/java.h"
#include "os/embed.h"
#include "record/uses.h"

#include <pthread.h>

EMBED_FILE(uses_class, JAVA_CLASSES "/" USES_CLASS ".class");

/* As CoppiceUses.MARKS. */
enum { MOST_MARKS = 1 << 15 };

typedef struct {
    uint32_t batch, library;
} Meaning;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static jclass uses;
static jfieldID foreground;
static jbooleanArray used;
static Meaning meanings[MOST_MARKS];
static uint32_t last_mark;

bool use_marks_install(JNIEnv *jni) {
    jsize size = (jsize)((uintptr_t)uses_class_end - (uintptr_t)uses_class);
    jclass type = (*jni)->DefineClass(jni, USES_CLASS, NULL, (const jbyte *)uses_class, size);
    jfieldID field = type ? (*jni)->GetStaticFieldID(jni, type, "USED", "[Z") : NULL;
    jobject array = field ? (*jni)->GetStaticObjectField(jni, type, field) : NULL;
    foreground = array ? (*jni)->GetStaticFieldID(jni, type, "foreground", "Ljava/lang/Thread;") : NULL;
    uses = foreground ? (*jni)->NewGlobalRef(jni, type) : NULL;
    used = uses ? (*jni)->NewGlobalRef(jni, array) : NULL;
    return !java_threw(jni) && used;
}

uint32_t use_mark_for(uint32_t batch, uint32_t library) {
    if (!batch && !library)
        return NO_MARK;
    pthread_mutex_lock(&lock);
    uint32_t mark = last_mark;
    while (mark != NO_MARK && (meanings[mark].batch != batch || meanings[mark].library != library))
        mark--;
    if (mark == NO_MARK && last_mark + 1 < MOST_MARKS)
        meanings[mark = ++last_mark] = (Meaning){batch, library};
    pthread_mutex_unlock(&lock);
    return mark;
}

typedef struct {
    uint32_t count, ids[MOST_MARKS];
} Found;

static void add(Found *found, uint32_t id) {
    if (id && (found->count == 0 || found->ids[found->count - 1] != id))
        found->ids[found->count++] = id;
}

/* Marks are cleared one by one, so that those that other threads set meanwhile stay. */
static bool take_used(JNIEnv *jni, jsize first, Found *batches, Found *libraries) {
    static jboolean marks[MOST_MARKS];
    const jboolean unused = JNI_FALSE, *end = marks + last_mark + 1;
    batches->count = libraries->count = 0;
    (*jni)->GetBooleanArrayRegion(jni, used, first, (jsize)last_mark + 1, marks);
    for (const jboolean *at = marks; !java_threw(jni); at++) {
        if (!(at = memchr(at, JNI_TRUE, (size_t)(end - at))))
            return true;
        (*jni)->SetBooleanArrayRegion(jni, used, first + (jsize)(at - marks), 1, &unused);
        add(batches, meanings[at - marks].batch);
        add(libraries, meanings[at - marks].library);
    }
    return false;
}

static void hand_over_half(JNIEnv *jni, uint32_t scope, bool of_other_threads) {
    static Found batches, libraries;
    if (!take_used(jni, of_other_threads ? MOST_MARKS : 0, &batches, &libraries))
        recorder_fail(agent.recorder, "cannot tell which libraries a test used; it is marked incomplete");
    if (batches.count > 0 && scope)
        scope_use(agent.recorder, scopes_overlap(agent.recorder) ? EVERY_RUNNING_SCOPE : scope, USE_NEEDED,
                  batches.ids, batches.count);
    if (libraries.count > 0 && scope)
        scope_use(agent.recorder, scope, USE_READ, libraries.ids, libraries.count);
    if (libraries.count > 0)
        scope_use(agent.recorder, EVERY_RUNNING_SCOPE, USE_READ, libraries.ids, libraries.count);
}

static void set_foreground(JNIEnv *jni, bool to_this_thread) {
    jthread thread = NULL;
    if (to_this_thread && (*agent.jvmti)->GetCurrentThread(agent.jvmti, &thread) != JVMTI_ERROR_NONE)
        thread = NULL;
    (*jni)->SetStaticObjectField(jni, uses, foreground, thread);
    java_forget(jni, thread);
}

/* What an initializer uses concerns every user of its class, and what is used between two classes the whole
 * JVM. So neither gets what other threads, such as a server's, use meanwhile: that goes to the tests. */
void use_marks_hand_over(JNIEnv *jni, Boundary boundary, uint32_t scope) {
    static _Thread_local uint32_t initializers;
    static bool has_foreground;
    if (!used)
        return;
    initializers += boundary == BOUNDARY_INITIALIZER_BEGIN;
    initializers -= boundary == BOUNDARY_INITIALIZER_END && initializers > 0;
    bool is_inside = activities_have_a_scope();
    bool wants_foreground = initializers > 0 || (!is_inside && boundary == BOUNDARY_END);
    pthread_mutex_lock(&lock);
    if (wants_foreground)
        set_foreground(jni, true);
    hand_over_half(jni, scope, false);
    if (boundary == BOUNDARY_END ? scope != 0 : boundary == BOUNDARY_BEGIN && is_inside)
        hand_over_half(jni, scope, true);
    if (has_foreground && !wants_foreground)
        set_foreground(jni, false);
    has_foreground = wants_foreground;
    pthread_mutex_unlock(&lock);
}
