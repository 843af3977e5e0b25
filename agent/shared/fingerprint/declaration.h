#pragma once

/* Walks what reflection can see in the attributes of a class, field or method: annotations, generic
 * signatures, thrown types and so on. Code and debugging tables are left out. */

#include "classfile/classfile.h"

typedef enum {
    PART_NUMBER,     /* a count, tag or flag */
    PART_CONSTANT,   /* the rest are indexes into the constant pool */
    PART_TYPE,       /* a descriptor or generic signature */
    PART_ANNOTATION, /* the descriptor of an annotation, or of a class or enum in one */
} PartKind;

typedef void PartVisitor(PartKind kind, uint32_t value, void *context);

void declaration_walk(const ClassFile *class_file, Attributes attributes, PartVisitor *visit, void *context);

/* Steps through the descriptors of the annotations that stand directly on a declaration. */
typedef struct {
    const ClassFile *class_file;
    Cursor rest;
} Annotations;

Annotations annotations_of(const ClassFile *class_file, Attributes attributes);
bool annotations_next(Annotations *annotations, Text *type);
