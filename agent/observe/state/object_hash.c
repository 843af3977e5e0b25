#include "observe/state/object_hash.h"

#include "base/hash.h"
#include "jvm/java.h"

enum { CALL_COST = 3, ELEMENTS_PER_COST = 8, BYTES_PER_COST = 256 };

static struct {
    jmethodID get_map, get_entry;
    jfieldID value;
} thread_locals;

bool object_hash_start(JNIEnv *jni) {
#define MAP "java/lang/ThreadLocal$ThreadLocalMap"
    jclass local, map, entry;
    bool found = (local = (*jni)->FindClass(jni, "java/lang/ThreadLocal")) &&
                 (map = (*jni)->FindClass(jni, MAP)) && (entry = (*jni)->FindClass(jni, MAP "$Entry")) &&
                 (thread_locals.get_map =
                      (*jni)->GetMethodID(jni, local, "getMap", "(Ljava/lang/Thread;)L" MAP ";")) &&
                 (thread_locals.get_entry = (*jni)->GetMethodID(
                      jni, map, "getEntry", "(Ljava/lang/ThreadLocal;)L" MAP "$Entry;")) &&
                 (thread_locals.value = (*jni)->GetFieldID(jni, entry, "value", JAVA_OBJECT));
#undef MAP
    return !java_threw(jni) && found;
}

static jobject call_with(JNIEnv *jni, jobject object, jmethodID method, jobject argument) {
    jobject result = (*jni)->CallObjectMethod(jni, object, method, argument);
    return java_threw(jni) ? NULL : result;
}

jobject thread_local_value(JNIEnv *jni, jobject thread_local) {
    jthread thread;
    if ((*agent.jvmti)->GetCurrentThread(agent.jvmti, &thread) != JVMTI_ERROR_NONE)
        return NULL;
    jobject map = call_with(jni, thread_local, thread_locals.get_map, thread);
    jobject entry = map ? call_with(jni, map, thread_locals.get_entry, thread_local) : NULL;
    jobject value = entry ? (*jni)->GetObjectField(jni, entry, thread_locals.value) : NULL;
    java_forget(jni, entry);
    java_forget(jni, map);
    java_forget(jni, thread);
    return value;
}

/* Forgets the object. */
static bool identity_of(JNIEnv *jni, jobject object, uint64_t *bits) {
    jint identity = 0;
    bool known =
        !object || (*agent.jvmti)->GetObjectHashCode(agent.jvmti, object, &identity) == JVMTI_ERROR_NONE;
    java_forget(jni, object);
    *bits = (uint32_t)identity;
    return known;
}

#define READ(Type)                                                                                           \
    (is_static ? (*jni)->GetStatic##Type##Field(jni, owner, field.id)                                        \
               : (*jni)->Get##Type##Field(jni, owner, field.id))

static uint64_t primitive_bits(JNIEnv *jni, jobject owner, ShapeField field, bool is_static) {
    switch (field.type) {
    case 'Z':
        return READ(Boolean);
    case 'B':
        return (uint8_t)READ(Byte);
    case 'C':
        return READ(Char);
    case 'S':
        return (uint16_t)READ(Short);
    case 'I':
        return (uint32_t)READ(Int);
    case 'F':
        return (uint32_t)(jvalue){.f = READ(Float)}.i;
    case 'D':
        return (uint64_t)(jvalue){.d = READ(Double)}.j;
    default:
        return (uint64_t)READ(Long);
    }
}

static bool add_field(JNIEnv *jni, jobject owner, ShapeField field, bool is_static, uint64_t *hash) {
    uint64_t bits = field.type == 'L' ? 0 : primitive_bits(jni, owner, field, is_static);
    bool known = field.type != 'L' || identity_of(jni, READ(Object), &bits);
    /* One to one in each field, so a change of one always shows. */
    uint64_t mixed = (*hash ^ bits) * UINT64_C(0x9e3779b97f4a7c15);
    *hash = mixed ^ mixed >> 29;
    return known;
}

bool static_field_hash(JNIEnv *jni, jclass owner, ShapeField field, uint64_t *hash) {
    *hash = 0;
    return add_field(jni, owner, field, true, hash);
}

static bool hash_primitives(JNIEnv *jni, jarray array, const Shape *shape, uint64_t *hash) {
    size_t size = (size_t)(*jni)->GetArrayLength(jni, array) * shape->element_size;
    void *bytes = (*jni)->GetPrimitiveArrayCritical(jni, array, NULL);
    if (!bytes)
        return !java_threw(jni) && size == 0;
    *hash = hash_bytes(bytes, size, 0);
    (*jni)->ReleasePrimitiveArrayCritical(jni, array, bytes, JNI_ABORT);
    return true;
}

bool object_hash(JNIEnv *jni, jobject object, const Shape *shape, uint64_t *hash) {
    *hash = 0;
    if (shape->kind == SHAPE_PRIMITIVE_ARRAY)
        return hash_primitives(jni, object, shape, hash);
    if (shape->kind == SHAPE_OBJECT_ARRAY) {
        *hash = (uint64_t)(*jni)->CallStaticLongMethod(jni, watch.type, watch.hash_identities, object);
        return !java_threw(jni);
    }
    bool known = shape->kind != SHAPE_THREAD_LOCAL || identity_of(jni, thread_local_value(jni, object), hash);
    for (uint32_t i = 0; known && i < shape->field_count; i++)
        if (!shape->fields[i].is_final)
            known = add_field(jni, object, shape->fields[i], false, hash);
    return known;
}

uint32_t object_hash_cost(JNIEnv *jni, jobject object, const Shape *shape) {
    if (shape->kind == SHAPE_OBJECT_ARRAY)
        return CALL_COST + (uint32_t)(*jni)->GetArrayLength(jni, object) / ELEMENTS_PER_COST;
    if (shape->kind == SHAPE_PRIMITIVE_ARRAY)
        return CALL_COST +
               (uint32_t)(*jni)->GetArrayLength(jni, object) / (BYTES_PER_COST / shape->element_size);
    return (shape->kind == SHAPE_THREAD_LOCAL ? 3 * CALL_COST : 1) + shape->field_count;
}
