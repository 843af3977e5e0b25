#pragma once

/* What the observers have in common: the class CoppiceWatch, and a JVMTI environment with tags of its own. */

#include "jvm/agent.h"
#include "record/uses.h"

#define WATCH_CLASS "java/lang/CoppiceWatch"

enum { WATCH_FIELD_BYTES = 1 << 17 };

typedef struct {
    jvmtiEnv *jvmti;
    jclass type;
    jbyteArray fields;
    jfieldID epoch;
    jmethodID hash_identities;
    _Atomic bool is_claimed; /* the recording says that it has these observations */
    _Atomic bool is_lost;
} Watch;

extern Watch watch;

bool watch_install(JNIEnv *jni);

/* Makes seeOnce report everything again. */
void watch_next_epoch(JNIEnv *jni);

/* Marks what is running, whose record of what it used is no longer whole. */
void watch_fail(void);

/* The same for all that runs from now on. */
void watch_lose_all(void);

/* Zeroed memory under the `memory=` cap. */
void *watch_allocate(size_t size);
void watch_free(void *memory, size_t size);

/* Appends a class's name as class files write it. */
bool watch_append_class_name(jclass type, Buffer *out);

/* Appends the name of an object's class as Java writes it. */
bool watch_append_class_of(JNIEnv *jni, jobject object, Buffer *out);

/* Credits one subject, or no memory for it, to a scope. */
static inline void watch_use(uint32_t scope, UseKind kind, uint32_t subject) {
    scope_use(agent.recorder, scope, kind, &subject, 1);
}

/* The same where it is not known which thread it was: tests that overlap all get it. */
void watch_use_on_any_thread(uint32_t scope, UseKind kind, uint32_t subject);
