#include "observe/state/field_slots.h"

#include "base/hash.h"
#include "jvm/java.h"
#include "observe/common/word_map.h"

#include <pthread.h>

enum { SLOT_SIZE = 2, MOST_FIELDS = WATCH_FIELD_BYTES / SLOT_SIZE, READ_FIRST = 1, ASSIGNED_FIRST = 2 };

typedef struct {
    Text owner, name;
    uint32_t subject;
    char chars[];
} NamedField;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static NamedField overflow = {{"", 0}, {"", 0}, 0};
static NamedField *fields[MOST_FIELDS];
static _Atomic uint32_t field_count = 1;
static WordMap by_name;

static uint32_t add(Text owner, Text name, uint64_t key) {
    size_t size = sizeof(NamedField) + owner.length + name.length;
    NamedField *field = field_count < MOST_FIELDS ? watch_allocate(size) : NULL;
    if (!field || !word_map_put(&by_name, key, field_count)) {
        watch_free(field, size);
        return OVERFLOW_SLOT;
    }
    field->owner = (Text){memcpy(field->chars, owner.chars, owner.length), owner.length};
    field->name = (Text){memcpy(field->chars + owner.length, name.chars, name.length), name.length};
    fields[field_count] = field;
    return field_count++;
}

uint32_t field_slot(Text owner, Text name) {
    uint64_t key = hash_text(name, hash_text(owner, 0));
    pthread_mutex_lock(&lock);
    uint32_t index = (uint32_t)word_map_get(&by_name, key);
    if (!index)
        index = add(owner, name, key);
    pthread_mutex_unlock(&lock);
    return index * SLOT_SIZE;
}

/* Other threads go on setting bytes, so only those that were seen are cleared. */
static uint8_t take(JNIEnv *jni, const uint8_t *copy, uint32_t at, uint32_t slot) {
    if (copy[at])
        (*jni)->SetByteArrayRegion(jni, watch.fields, (jsize)(slot + at), 1, &(jbyte){0});
    return java_threw(jni) ? READ_FIRST : copy[at];
}

bool field_slots_collect(JNIEnv *jni, Buffer *uses) {
    enum { PIECE = 4096 };
    uint8_t copy[PIECE];
    for (uint32_t start = 0, end = field_count * SLOT_SIZE; start < end; start += PIECE) {
        uint32_t length = end - start < PIECE ? end - start : PIECE;
        (*jni)->GetByteArrayRegion(jni, watch.fields, (jsize)start, (jsize)length, (jbyte *)copy);
        if (java_threw(jni))
            return false;
        for (uint32_t at = 0; at < length; at += SLOT_SIZE) {
            if (!(copy[at] | copy[at + 1]))
                continue;
            NamedField *field = start + at == OVERFLOW_SLOT ? &overflow : fields[(start + at) / SLOT_SIZE];
            uint8_t read = take(jni, copy, at, start), assigned = take(jni, copy, at + 1, start);
            FieldUse use = {field->owner,           field->name, &field->subject, read == READ_FIRST,
                            read == ASSIGNED_FIRST, assigned};
            buffer_append(uses, &use, sizeof use);
        }
    }
    return !uses->failed;
}
