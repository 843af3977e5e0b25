#include "observe/jdk/defaults.h"

#include "classfile/names.h"
#include "jvm/java.h"
#include "jvm/probe.h"
#include "observe/jdk/callers.h"

#include <pthread.h>

typedef struct {
    const char *owner, *field, *descriptor;
    uint32_t original; /* the subject for its value before the first call */
    uint32_t latest, scope;
} Default;

#define DEFAULT_IN(class_name, field_name)                                                                   \
    { .owner = (class_name), .field = (field_name), .descriptor = "L" class_name ";" }

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static Default defaults[] = {
    DEFAULT_IN("java/util/Locale", "defaultLocale"),
    DEFAULT_IN("java/util/TimeZone", "defaultTimeZone"),
    DEFAULT_IN("java/net/Authenticator", "theAuthenticator"),
    DEFAULT_IN("java/net/CookieHandler", "cookieHandler"),
    DEFAULT_IN("java/net/ProxySelector", "theProxySelector"),
    DEFAULT_IN("java/net/ResponseCache", "theResponseCache"),
};
enum { DEFAULT_COUNT = sizeof defaults / sizeof *defaults };

/* By its field, since a getter may set it. NULL also in a JDK without that field. */
static jobject current_value(JNIEnv *jni, const Default *of) {
    jclass type = (*jni)->FindClass(jni, of->owner);
    jfieldID field = type ? (*jni)->GetStaticFieldID(jni, type, of->field, of->descriptor) : NULL;
    return java_threw(jni) || !field ? NULL : (*jni)->GetStaticObjectField(jni, type, field);
}

/* In words that are the same in every run, and without a call that a test could have overridden. */
static bool append_value(JNIEnv *jni, Text owner, jobject value, Buffer *out) {
    if (!value) {
        buffer_append_text(out, text_of("null"));
        return true;
    }
    if (text_is(owner, "java/util/Locale"))
        return java_append_result(jni, value, "toString", out);
    if (text_is(owner, "java/util/TimeZone"))
        return java_append_string(jni, java_field(jni, value, "ID", JAVA_STRING), out);
    return watch_append_class_of(jni, value, out);
}

/* Without a value it is the default itself. Gives 0 on any failure. */
static uint32_t subject_for(JNIEnv *jni, const Default *of, const jobject *value) {
    Buffer name = {0};
    append_class_name(&name, text_of(of->owner));
    if (value)
        buffer_append_text(&name, text_of(" at "));
    bool named = (!value || append_value(jni, text_of(of->owner), *value, &name)) && !name.failed;
    uint32_t subject =
        named ? recorder_subject(agent.recorder, SUBJECT_DEFAULT, buffer_as_text(&name), 0) : 0;
    buffer_release(&name);
    return subject;
}

static bool note_call(JNIEnv *jni, Default *of, jobject value) {
    jobject before = current_value(jni, of);
    uint32_t itself = subject_for(jni, of, NULL), old = subject_for(jni, of, &before),
             now = subject_for(jni, of, &value), scope = thread_scope(jni);
    pthread_mutex_lock(&lock);
    of->original = of->original ? of->original : old;
    of->latest = now;
    of->scope = scope;
    pthread_mutex_unlock(&lock);
    return itself && old && now && credit_calling_method(jni, itself);
}

void see_default_set(const Sighting *sighting) {
    for (Default *at = defaults; at < defaults + DEFAULT_COUNT; at++)
        if (strcmp(at->owner, sighting->owner) == 0 && !note_call(sighting->jni, at, sighting->subject))
            watch_fail();
}

void defaults_cross(Boundary boundary, uint32_t scope) {
    if (boundary != BOUNDARY_END && boundary != BOUNDARY_INITIALIZER_END)
        return;
    pthread_mutex_lock(&lock);
    for (Default *at = defaults; at < defaults + DEFAULT_COUNT; at++) {
        if (!at->latest || (at->scope != scope && (at->scope || boundary != BOUNDARY_END)))
            continue;
        if (at->latest != at->original)
            watch_use(scope, USE_ASSIGNED, at->latest);
        at->latest = 0;
    }
    pthread_mutex_unlock(&lock);
}
