#pragma once

/* What there is to follow and to compare in the objects of a class. Callers hold the lock of the state. */

#include "observe/common/watch.h"

typedef enum {
    SHAPE_OPAQUE, /* compared by identity alone */
    SHAPE_FIELDS,
    SHAPE_REFERENCE,    /* has fields, and a referent that the collector may clear */
    SHAPE_THREAD_LOCAL, /* stands for the current thread's value */
    SHAPE_OBJECT_ARRAY,
    SHAPE_PRIMITIVE_ARRAY,
} ShapeKind;

typedef struct {
    jfieldID id;
    char type; /* the descriptor's first letter, with 'L' for arrays too */
    bool is_final;
} ShapeField;

typedef struct {
    ShapeKind kind;
    uint8_t element_size;
    bool may_change;
    jfieldID referent;
    uint32_t field_count;
    const ShapeField *fields;
} Shape;

/* A shape lives as long as the JVM. Gives NULL if it cannot be had. */
const Shape *shape_of(JNIEnv *jni, jobject object);

/* Each field that a class declares. Returning false stops the walk, which then fails. */
typedef bool FieldVisitor(ShapeField field, Text name, bool is_static, void *context);
bool visit_declared_fields(jclass type, FieldVisitor *visit, void *context);
