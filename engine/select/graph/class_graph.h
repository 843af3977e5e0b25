#pragma once

/* The project's classes and what refers to what. The references are those of the class files now on disk:
 * a method that has changed since the recording is affected anyway, and any other has the same ones.
 * A library's class, and what only the recording knows, has a name and nothing else. */

#include "base/buffer.h"
#include "classfile/classfile.h"
#include "select/graph/library_calls.h"
#include "support/id_set.h"
#include "support/name_table.h"

#define NOT_IN_GRAPH NAME_NOT_FOUND

/* Lists hold indexes into the graph, and may repeat one. */
typedef struct {
    const char *name;
    const ClassFile *file; /* NULL if it is not on disk; of several, the last */
    bool on_disk;
    bool among_tests; /* its location holds test code, and perhaps production code too */
    bool is_test_code;
    bool has_state;              /* it declares an instance field that can change, or whose value can */
    bool ran_tests;              /* the recording has it as a test class or a suite */
    uint32_t flags;              /* as in its fingerprint */
    IdList parts;                /* of the checkout: where it lies */
    IdList supertypes, subtypes; /* the direct ones */
    IdList methods, constructors;
    IdList mentioned_by;   /* methods */
    IdList reflected_by;   /* methods that hold its class literal or its name */
    IdList shared_with;    /* methods that read a static field of this type */
    IdList annotated_with; /* classes that name it in an annotation */
    IdList held_by;        /* classes that name it in a field's type or a generic supertype */
} GraphClass;

typedef struct {
    uint32_t owner;
    Text name, descriptor;
    bool on_disk;
    uint32_t flags;
    uint32_t deeds;        /* DOES_* */
    const ClassFile *file; /* NULL if it is not on disk; of several, the last, which a jar is packed from */
    const Member *member;
    IdList stores;  /* fields */
    IdList callees; /* as the class files name them, without dispatch */
    IdList callers; /* likewise */
} GraphMethod;

typedef struct {
    uint32_t owner;
    const char *name; /* com.acme.Cart.items */
    bool is_static, is_final, is_private;
    bool is_empty;   /* its one value is an empty array, or a collection that cannot grow */
    Text descriptor; /* empty if it is not on disk */
    IdList readers;
} GraphField;

/* Starts zeroed. Names are written as in a recording. */
typedef struct {
    NameTable class_names, method_names, field_names;
    GraphClass *classes;
    GraphMethod *methods;
    GraphField *fields;
    size_t class_capacity, method_capacity, field_capacity;
    ClassFile **files; /* owned, with their bytes */
    size_t file_count;
    Buffer key;
    bool is_extension;
} ClassGraph;

/* A graph to which classes and methods can be added, without references. It borrows from `base`. */
ClassGraph graph_extend(const ClassGraph *base);

/* These give the index, and add the name if it is new; that moves the array. */
uint32_t graph_add_class(ClassGraph *graph, Text name);
uint32_t graph_add_method(ClassGraph *graph, uint32_t owner, Text name, Text descriptor);
uint32_t graph_add_field(ClassGraph *graph, uint32_t owner, Text name);

uint32_t graph_find_class(const ClassGraph *graph, Text name);
uint32_t graph_find_method(ClassGraph *graph, uint32_t owner, Text name, Text descriptor);

/* These also look in the supertypes, as the JVM does. */
uint32_t graph_resolve_method(ClassGraph *graph, uint32_t owner, Text name, Text descriptor);
uint32_t graph_resolve_field(ClassGraph *graph, uint32_t owner, Text name);

/* The class itself, then all above or below it, nearest first. The caller releases the list. */
IdList graph_supertypes(const ClassGraph *graph, uint32_t class_index);
IdList graph_subtypes(const ClassGraph *graph, uint32_t class_index);

/* The class, its subtypes, and all from which reflection leads to one of them: by a field's type, a generic
 * supertype or an annotation. The caller releases the list. */
IdList graph_holders(const ClassGraph *graph, uint32_t class_index);

/* Whether the class declares or inherits a test. */
bool graph_has_tests(const ClassGraph *graph, uint32_t class_index);

/* Whether it makes its tests in a `suite` method, as in JUnit 3. */
bool graph_is_suite(ClassGraph *graph, uint32_t type);

void graph_release(ClassGraph *graph);
