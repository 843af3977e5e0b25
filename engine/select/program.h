#pragma once

/* The project's classes and what refers to what. The references are those of the class files now on disk:
 * a method that has changed since the recording is affected anyway, and any other has the same ones.
 * What only the recording knows has a name and nothing else. */

#include "base/buffer.h"
#include "support/id_set.h"
#include "support/name_table.h"

#define NOT_IN_PROGRAM NAME_NOT_FOUND

/* Lists hold indexes into the program, and may repeat one. */
typedef struct {
    const char *name;
    bool on_disk;
    bool among_tests; /* its location holds test code, and perhaps production code too */
    bool is_test_code;
    uint32_t flags;              /* as in its fingerprint */
    IdList supertypes, subtypes; /* the direct ones */
    IdList methods, constructors;
    IdList mentioned_by;   /* methods */
    IdList reflected_by;   /* methods that hold its class literal or its name */
    IdList shared_with;    /* methods that read a static field of this type */
    IdList annotated_with; /* classes that name it in an annotation */
    IdList held_by;        /* classes that name it in a field's type or a generic supertype */
} ProgramClass;

typedef struct {
    uint32_t owner;
    Text name, descriptor;
    bool on_disk;
    uint32_t flags;
    IdList stores;  /* fields */
    IdList callees; /* as the class files name them, without dispatch */
    IdList callers; /* only of a transparent method */
} ProgramMethod;

typedef struct {
    uint32_t owner;
    const char *name; /* com.acme.Cart.items */
    bool is_static;
    IdList readers;
} ProgramField;

/* Starts zeroed. Names are written as in a recording. */
typedef struct {
    NameTable class_names, method_names, field_names;
    ProgramClass *classes;
    ProgramMethod *methods;
    ProgramField *fields;
    size_t class_capacity, method_capacity, field_capacity;
    Buffer key;
} Program;

/* These give the index, and add the name if it is new; that moves the array. */
uint32_t program_add_class(Program *program, Text name);
uint32_t program_add_method(Program *program, uint32_t owner, Text name, Text descriptor);
uint32_t program_add_field(Program *program, uint32_t owner, Text name);

uint32_t program_find_class(const Program *program, Text name);
uint32_t program_find_method(Program *program, uint32_t owner, Text name, Text descriptor);

/* These also look in the supertypes, as the JVM does. */
uint32_t program_resolve_method(Program *program, uint32_t owner, Text name, Text descriptor);
uint32_t program_resolve_field(Program *program, uint32_t owner, Text name);

/* The class itself, then all above or below it, nearest first. The caller releases the list. */
IdList program_supertypes(const Program *program, uint32_t class_index);
IdList program_subtypes(const Program *program, uint32_t class_index);

void program_release(Program *program);
