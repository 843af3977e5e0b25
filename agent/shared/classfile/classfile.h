#pragma once

/* A parsed view of a class file (JVM specification, chapter 4). It borrows the bytes. Names are as in
 * the file: modified UTF-8, with slashes. Every accessor is safe on any input. */

#include "base/cursor.h"
#include "base/error.h"

enum {
    CONSTANT_UTF8 = 1,
    CONSTANT_INTEGER = 3,
    CONSTANT_FLOAT = 4,
    CONSTANT_LONG = 5,
    CONSTANT_DOUBLE = 6,
    CONSTANT_CLASS = 7,
    CONSTANT_STRING = 8,
    CONSTANT_FIELDREF = 9,
    CONSTANT_METHODREF = 10,
    CONSTANT_INTERFACE_METHODREF = 11,
    CONSTANT_NAME_AND_TYPE = 12,
    CONSTANT_METHOD_HANDLE = 15,
    CONSTANT_METHOD_TYPE = 16,
    CONSTANT_DYNAMIC = 17,
    CONSTANT_INVOKE_DYNAMIC = 18,
    CONSTANT_MODULE = 19,
    CONSTANT_PACKAGE = 20,
};

enum {
    ACC_PUBLIC = 0x0001,
    ACC_PRIVATE = 0x0002,
    ACC_PROTECTED = 0x0004,
    ACC_STATIC = 0x0008,
    ACC_FINAL = 0x0010,
    ACC_BRIDGE = 0x0040,
    ACC_NATIVE = 0x0100,
    ACC_INTERFACE = 0x0200,
    ACC_ABSTRACT = 0x0400,
    ACC_SYNTHETIC = 0x1000,
    ACC_ANNOTATION = 0x2000,
};

/* Walked by value with attributes_next. */
typedef struct {
    Cursor rest;
    uint16_t left;
} Attributes;

typedef struct {
    uint16_t name_index;
    Text name;
    Cursor body;
    Cursor whole; /* with its name and length */
} Attribute;

typedef struct {
    uint16_t access;
    Text name;
    Text descriptor;
    Text label; /* the name in a recording: see classfile_label_lambdas */
    Attributes attributes;
    Cursor whole;
} Member;

typedef struct {
    const uint8_t *bytes;
    size_t size;
    uint16_t major_version;
    uint16_t pool_count;
    uint32_t *pool_offsets; /* of each entry's tag; 0 for an unusable index */
    size_t pool_end;
    uint16_t access;
    uint16_t this_class;
    Text name;
    Text super_name;   /* empty for java/lang/Object and module-info */
    Cursor interfaces; /* u16 class indexes */
    Member *fields;
    uint16_t field_count;
    size_t methods_start; /* of the first method, after the count */
    Member *methods;
    uint16_t method_count;
    size_t methods_end;
    Attributes attributes;
    char *label_storage;
} ClassFile;

typedef struct {
    Text owner; /* empty for a dynamic constant or call site */
    Text name;
    Text descriptor;
} MemberRef;

typedef struct {
    uint16_t max_stack;
    uint16_t max_locals;
    const uint8_t *bytecode;
    uint32_t length;
    uint16_t handler_count;
    Cursor handlers; /* see handlers_next */
    Attributes attributes;
} Code;

typedef struct {
    uint16_t start, end, target;
    uint16_t caught; /* a class constant, or 0 for any */
} Handler;

static inline Handler handlers_next(Cursor *handlers) {
    uint64_t row = cursor_u64(handlers);
    return (Handler){(uint16_t)(row >> 48), (uint16_t)(row >> 32), (uint16_t)(row >> 16), (uint16_t)row};
}

/* Takes any version; fails on a constant of an unknown kind. Release the class even after a failure. */
bool classfile_parse(ClassFile *class_file, const void *bytes, size_t size, Error *error);
void classfile_release(ClassFile *class_file);

/* A wrong index or kind gives tag 0, a failed cursor or empty text. */
uint8_t pool_tag(const ClassFile *class_file, uint32_t index);
Cursor pool_body(const ClassFile *class_file, uint32_t index); /* the entry's bytes after its tag */
Text pool_utf8(const ClassFile *class_file, uint32_t index);
Text pool_class_name(const ClassFile *class_file, uint32_t index);
MemberRef pool_member(const ClassFile *class_file, uint32_t index); /* field, method or dynamic */

bool attributes_next(const ClassFile *class_file, Attributes *attributes, Attribute *attribute);
bool attributes_find(const ClassFile *class_file, Attributes attributes, const char *name, Cursor *body);

const Member *classfile_find_method(const ClassFile *class_file, Text name, Text descriptor);

/* False for a method that has no code, or whose Code attribute is malformed. */
bool method_code(const ClassFile *class_file, const Member *method, Code *code);
