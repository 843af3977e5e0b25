#include "jvm/members.h"

#include "base/hash.h"

#include <stdatomic.h>
#include <stdlib.h>

/* One name may be asked of many classes. Those that find no slot are looked up each time. */
enum { SLOT_COUNT = 2048, SLOTS_PER_NAME = 6 };

typedef struct {
    uint64_t name_hash;
    jweak type;
    void *id;
} Answer;

/* An answer never changes or goes, so readers need no lock. */
static _Atomic(const Answer *) answers[SLOT_COUNT + SLOTS_PER_NAME];

static void remember(JNIEnv *jni, _Atomic(const Answer *) *slot, Answer answer) {
    Answer *kept = malloc(sizeof *kept);
    if (kept && (answer.type = (*jni)->NewWeakGlobalRef(jni, answer.type))) {
        *kept = answer;
        if (atomic_compare_exchange_strong(slot, &(const Answer *){NULL}, kept))
            return;
        (*jni)->DeleteWeakGlobalRef(jni, answer.type);
    }
    (*jni)->ExceptionClear(jni);
    free(kept);
}

static void *member_of_class(JNIEnv *jni, jclass type, const char *name, const char *descriptor) {
    uint64_t name_hash = hash_text(text_of(name), hash_text(text_of(descriptor), 0));
    _Atomic(const Answer *) *slot = &answers[name_hash % SLOT_COUNT], *end = slot + SLOTS_PER_NAME;
    for (const Answer *known; slot < end && (known = *slot); slot++)
        if (known->name_hash == name_hash && (*jni)->IsSameObject(jni, known->type, type))
            return known->id;
    void *id = *descriptor == '(' ? (void *)(*jni)->GetMethodID(jni, type, name, descriptor)
                                  : (void *)(*jni)->GetFieldID(jni, type, name, descriptor);
    if (!id)
        (*jni)->ExceptionClear(jni);
    else if (slot < end)
        remember(jni, slot, (Answer){name_hash, type, id});
    return id;
}

static void *member_of(JNIEnv *jni, jobject object, const char *name, const char *descriptor) {
    jclass type = object ? (*jni)->GetObjectClass(jni, object) : NULL;
    void *id = type ? member_of_class(jni, type, name, descriptor) : NULL;
    if (type)
        (*jni)->DeleteLocalRef(jni, type);
    return id;
}

jmethodID member_method(JNIEnv *jni, jobject object, const char *name, const char *descriptor) {
    return member_of(jni, object, name, descriptor);
}

jfieldID member_field(JNIEnv *jni, jobject object, const char *name, const char *descriptor) {
    return member_of(jni, object, name, descriptor);
}
