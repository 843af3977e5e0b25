#include "observe/common/watch.h"

#include "classfile/names.h"
#include "jvm/java.h"
#include "os/embed.h"

#include <stdatomic.h>
#include <stdlib.h>

EMBED_FILE(watch_class, JAVA_CLASSES "/" WATCH_CLASS ".class");

Watch watch;

bool watch_install(JNIEnv *jni) {
    jsize size = (jsize)((uintptr_t)watch_class_end - (uintptr_t)watch_class);
    jclass type = (*jni)->DefineClass(jni, WATCH_CLASS, NULL, (const jbyte *)watch_class, size);
    jfieldID fields;
    jobject array;
    bool installed = type && (watch.type = (*jni)->NewGlobalRef(jni, type)) &&
                     (watch.epoch = (*jni)->GetStaticFieldID(jni, type, "epoch", "I")) &&
                     (watch.hash_identities =
                          (*jni)->GetStaticMethodID(jni, type, "hashIdentities", "([" JAVA_OBJECT ")J")) &&
                     (fields = (*jni)->GetStaticFieldID(jni, type, "FIELDS", "[B")) &&
                     (array = (*jni)->GetStaticObjectField(jni, type, fields)) &&
                     (watch.fields = (*jni)->NewGlobalRef(jni, array));
    return !java_threw(jni) && installed;
}

void watch_next_epoch(JNIEnv *jni) {
    static atomic_int epoch;
    (*jni)->SetStaticIntField(jni, watch.type, watch.epoch, ++epoch);
}

void watch_fail(void) {
    recorder_fail(agent.recorder,
                  "cannot follow what a test uses, out of memory or stack; it is marked incomplete");
}

void watch_lose_all(void) {
    Gap gap = {{text_of("what tests share"), text_of(""), text_of("out of memory, or an unknown JDK")},
               .reach = GAP_ANY_TIME};
    if (!atomic_exchange(&watch.is_lost, true) && watch.is_claimed)
        recorder_add_gap(agent.recorder, &gap);
}

void *watch_allocate(size_t size) {
    if (!recorder_take_memory(agent.recorder, size))
        return NULL;
    void *memory = calloc(1, size);
    if (!memory)
        recorder_give_back_memory(agent.recorder, size);
    return memory;
}

void watch_free(void *memory, size_t size) {
    if (memory)
        recorder_give_back_memory(agent.recorder, size);
    free(memory);
}

bool watch_append_class_name(jclass type, Buffer *out) {
    char *signature;
    if ((*agent.jvmti)->GetClassSignature(agent.jvmti, type, &signature, NULL) != JVMTI_ERROR_NONE)
        return false;
    Text name = text_of(signature);
    buffer_append_text(out, *signature == 'L' ? (Text){name.chars + 1, name.length - 2} : name);
    agent_deallocate(signature);
    return !out->failed;
}

bool watch_append_class_of(JNIEnv *jni, jobject object, Buffer *out) {
    jclass type = (*jni)->GetObjectClass(jni, object);
    Buffer internal = {0};
    bool named = type && watch_append_class_name(type, &internal);
    append_class_name(out, buffer_as_text(&internal));
    buffer_release(&internal);
    java_forget(jni, type);
    return named;
}

void watch_use_on_any_thread(uint32_t scope, UseKind kind, uint32_t subject) {
    watch_use(scope, kind, subject);
    if (scopes_overlap(agent.recorder))
        watch_use(EVERY_RUNNING_SCOPE, kind, subject);
}
