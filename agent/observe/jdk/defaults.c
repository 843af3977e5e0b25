#include "observe/jdk/defaults.h"

#include "classfile/names.h"
#include "jvm/java.h"
#include "jvm/probe.h"
#include "observe/jdk/callers.h"

#include <pthread.h>

typedef struct {
    const char *name, *field, *descriptor;
    /* In words that are the same in every run, and without a call that a test could have overridden. */
    bool (*append_value)(JNIEnv *jni, jobject value, Buffer *out);
    uint32_t subject; /* once it has been set */
    jobject original, latest;
    bool is_pending; /* `scope` has set it, and is still open */
    uint32_t scope;
} Default;

static bool append_locale(JNIEnv *jni, jobject value, Buffer *out) {
    return java_append_result(jni, value, "toString", out);
}

static bool append_zone(JNIEnv *jni, jobject value, Buffer *out) {
    return java_append_string(jni, java_field(jni, value, "ID", JAVA_STRING), out);
}

/* Held across JNI calls that run only the JDK's code. */
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static Default locale = {"java.util.Locale", "defaultLocale", "Ljava/util/Locale;",
                         .append_value = append_locale};
static Default zone = {"java.util.TimeZone", "defaultTimeZone", "Ljava/util/TimeZone;",
                       .append_value = append_zone};

static bool keep(JNIEnv *jni, jobject *kept, jobject value) {
    if ((*jni)->IsSameObject(jni, *kept, value))
        return true;
    if (*kept)
        (*jni)->DeleteGlobalRef(jni, *kept);
    *kept = value ? (*jni)->NewGlobalRef(jni, value) : NULL;
    return *kept || !value;
}

/* By its field, since a getter may set it. NULL also in a JDK without that field. */
static jobject current_value(const Sighting *sighting, const Default *of) {
    JNIEnv *jni = sighting->jni;
    jclass type = (*jni)->FindClass(jni, sighting->owner);
    jfieldID field = type ? (*jni)->GetStaticFieldID(jni, type, of->field, of->descriptor) : NULL;
    return java_threw(jni) || !field ? NULL : (*jni)->GetStaticObjectField(jni, type, field);
}

static void note_call(const Sighting *sighting, Default *of) {
    JNIEnv *jni = sighting->jni;
    uint32_t scope = thread_scope(jni);
    pthread_mutex_lock(&lock);
    if (!of->subject && keep(jni, &of->original, current_value(sighting, of)))
        of->subject = recorder_subject(agent.recorder, SUBJECT_DEFAULT, text_of(of->name), 0);
    uint32_t subject = keep(jni, &of->latest, sighting->subject) ? of->subject : 0;
    of->is_pending = true;
    of->scope = scope;
    pthread_mutex_unlock(&lock);
    if (!subject || !credit_calling_method(jni, subject))
        watch_fail();
}

void see_locale_set(const Sighting *sighting) {
    note_call(sighting, &locale);
}

void see_time_zone_set(const Sighting *sighting) {
    note_call(sighting, &zone);
}

/* Gives 0 on any failure. */
static uint32_t subject_for_value(JNIEnv *jni, const Default *of, jobject value) {
    Buffer name = {0};
    buffer_append_text(&name, text_of(of->name));
    buffer_append_text(&name, text_of(value ? " at " : " at null"));
    bool named = (!value || of->append_value(jni, value, &name)) && !name.failed;
    uint32_t subject =
        named ? recorder_subject(agent.recorder, SUBJECT_DEFAULT, buffer_as_text(&name), 0) : 0;
    buffer_release(&name);
    return subject;
}

static void credit_value_left(JNIEnv *jni, Default *of, Boundary boundary, uint32_t scope) {
    if (!of->is_pending || (of->scope != scope && (of->scope || boundary != BOUNDARY_END)))
        return;
    of->is_pending = false;
    if ((*jni)->IsSameObject(jni, of->latest, of->original))
        return;
    uint32_t left = subject_for_value(jni, of, of->latest);
    if (!left)
        watch_fail();
    else if (left != subject_for_value(jni, of, of->original))
        watch_use(scope, USE_ASSIGNED, left);
}

void defaults_cross(JNIEnv *jni, Boundary boundary, uint32_t scope) {
    if (boundary != BOUNDARY_END && boundary != BOUNDARY_INITIALIZER_END)
        return;
    pthread_mutex_lock(&lock);
    credit_value_left(jni, &locale, boundary, scope);
    credit_value_left(jni, &zone, boundary, scope);
    pthread_mutex_unlock(&lock);
}

static void use_network_default(const Sighting *sighting, UseKind use) {
    Buffer buffer = {0};
    append_class_name(&buffer, text_of(sighting->owner));
    Text name = buffer_as_text(&buffer);
    if (buffer.failed)
        watch_fail();
    else if (use == USE_READ)
        credit_read(sighting->jni, SUBJECT_NETWORK_DEFAULT, name, NULL);
    else
        credit_use(sighting->jni, use, SUBJECT_NETWORK_DEFAULT, name);
    buffer_release(&buffer);
}

void see_network_default_read(const Sighting *sighting) {
    use_network_default(sighting, USE_READ);
}

void see_network_default_set(const Sighting *sighting) {
    use_network_default(sighting, USE_ASSIGNED);
}
