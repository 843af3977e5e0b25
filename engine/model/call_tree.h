#pragma once

/* The methods and calling contexts of any number of JVMs, each stored once. */

#include "format/records.h"
#include "model/branches.h"
#include "support/id_set.h"
#include "support/name_table.h"

#define NO_METHOD NAME_NOT_FOUND
#define NO_NODE UINT32_MAX

typedef struct {
    uint32_t parent, method;
} Node;

/* Sequences of methods as a trie. Node 0 is the empty one, and a parent's id is below its children's. */
typedef struct {
    Node *nodes;
    uint32_t count;
    size_t capacity;
    uint32_t *slots;
    size_t slot_count;
} PathTable;

void path_table_init(PathTable *paths);
void path_table_release(PathTable *paths);

/* The first adds the child if it is new; the second gives NO_NODE. */
uint32_t path_table_child(PathTable *paths, uint32_t parent, uint32_t method);
uint32_t path_table_find(const PathTable *paths, uint32_t parent, uint32_t method);

/* Replaces the list's contents with the methods from the root down to the node. */
void path_table_methods(const PathTable *paths, uint32_t node, IdList *methods);

typedef struct {
    const char *class_name, *name, *descriptor; /* as in the Method record */
    char *frame;                                /* com.acme.Cart.add(java.lang.String,int) */
    MethodKind kind;
} Method;

typedef struct {
    Method *methods; /* from index 0 */
    uint32_t method_count;
    PathTable contexts;
    PathTable back_edges; /* paths of two methods: the caller, and the callee that was already running */
    Branches branches;
    size_t method_capacity;
    NameTable method_keys;
} CallTree;

void call_tree_init(CallTree *tree);
void call_tree_release(CallTree *tree);

/* The first adds the method if it is new, whatever the record's id; the second gives NO_METHOD. */
uint32_t call_tree_add_method(CallTree *tree, const MethodRecord *record);
uint32_t call_tree_find_method(const CallTree *tree, Text class_name, Text name, Text descriptor);

/* The frames of a node of `paths`, outermost first, split by ';'. The caller frees it. */
char *call_tree_path_name(const CallTree *tree, const PathTable *paths, uint32_t node);

/* How a method is written as a frame; a C function is libz.so`inflate. The caller frees it. */
char *frame_name(Text class_name, Text name, Text descriptor);
