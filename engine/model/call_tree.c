#include "model/call_tree.h"

#include "base/buffer.h"
#include "support/memory.h"

#include <assert.h>
#include <stdlib.h>

enum { FIRST_SLOT_COUNT = 64 };

void path_table_init(PathTable *paths) {
    *paths = (PathTable){
        .count = 1, .slots = NEW_ARRAY(uint32_t, FIRST_SLOT_COUNT), .slot_count = FIRST_SLOT_COUNT};
    RESERVE(paths->nodes, paths->capacity, 1);
    paths->nodes[ROOT_NODE] = (Node){ROOT_NODE, NO_METHOD};
}

void path_table_release(PathTable *paths) {
    free(paths->nodes);
    free(paths->slots);
    *paths = (PathTable){0};
}

/* An empty slot holds the root, which is nobody's child. */
static uint32_t *slot_for(const PathTable *paths, Node node) {
    uint64_t hash = ((uint64_t)node.parent << 32 | node.method) * 0x9e3779b97f4a7c15;
    hash = (hash ^ hash >> 32) * 0xbf58476d1ce4e5b9;
    for (size_t at = hash >> 32;; at++) {
        uint32_t *slot = &paths->slots[at & (paths->slot_count - 1)];
        if (*slot == ROOT_NODE ||
            (paths->nodes[*slot].parent == node.parent && paths->nodes[*slot].method == node.method))
            return slot;
    }
}

static void grow(PathTable *paths) {
    free(paths->slots);
    paths->slot_count *= 2;
    paths->slots = allocate_slots(paths->slot_count, sizeof *paths->slots);
    for (uint32_t id = 1; id < paths->count; id++)
        *slot_for(paths, paths->nodes[id]) = id;
}

uint32_t path_table_child(PathTable *paths, uint32_t parent, uint32_t method) {
    assert(parent < paths->count);
    if (paths->count > paths->slot_count / 2)
        grow(paths);
    uint32_t *slot = slot_for(paths, (Node){parent, method});
    if (*slot == ROOT_NODE) {
        RESERVE(paths->nodes, paths->capacity, (size_t)paths->count + 1);
        paths->nodes[paths->count] = (Node){parent, method};
        *slot = paths->count++;
    }
    return *slot;
}

uint32_t path_table_find(const PathTable *paths, uint32_t parent, uint32_t method) {
    uint32_t id = *slot_for(paths, (Node){parent, method});
    return id == ROOT_NODE ? NO_NODE : id;
}

void path_table_methods(const PathTable *paths, uint32_t node, IdList *methods) {
    methods->count = 0;
    for (uint32_t at = node; at != ROOT_NODE; at = paths->nodes[at].parent)
        id_list_push(methods, 0);
    for (size_t left = methods->count; left > 0; node = paths->nodes[node].parent)
        methods->ids[--left] = paths->nodes[node].method;
}

void call_tree_init(CallTree *tree) {
    *tree = (CallTree){0};
    path_table_init(&tree->contexts);
    path_table_init(&tree->back_edges);
}

void call_tree_release(CallTree *tree) {
    for (uint32_t i = 0; i < tree->method_count; i++)
        free(tree->methods[i].frame);
    free(tree->methods);
    path_table_release(&tree->contexts);
    path_table_release(&tree->back_edges);
    branches_release(&tree->branches);
    name_table_release(&tree->method_keys);
    *tree = (CallTree){0};
}

static char *take_string(Buffer *buffer) {
    buffer_u8(buffer, 0);
    if (buffer->failed || !buffer->bytes)
        out_of_memory();
    return reallocate(buffer->bytes, buffer->length, 1);
}

/* Three terminated strings in a row, which the stored key then lends to the Method. */
static Buffer method_key(Text class_name, Text name, Text descriptor) {
    Buffer key = {0};
    const Text parts[] = {class_name, name, descriptor};
    for (size_t i = 0; i < 3; i++) {
        buffer_append_text(&key, parts[i]);
        buffer_u8(&key, 0);
    }
    if (key.failed)
        out_of_memory();
    return key;
}

uint32_t call_tree_add_method(CallTree *tree, const MethodRecord *record) {
    Buffer key = method_key(record->class_name, record->name, record->descriptor);
    uint32_t id = name_table_add(&tree->method_keys, buffer_as_text(&key));
    buffer_release(&key);
    if (id == tree->method_count) {
        const char *class_name = name_table_name(&tree->method_keys, id);
        const char *name = class_name + record->class_name.length + 1;
        RESERVE(tree->methods, tree->method_capacity, (size_t)id + 1);
        tree->methods[tree->method_count++] =
            (Method){class_name, name, name + record->name.length + 1,
                     frame_name(record->class_name, record->name, record->descriptor), record->kind};
    }
    /* One module's production code may be test code to another. */
    if (record->kind == METHOD_PRODUCTION)
        tree->methods[id].kind = METHOD_PRODUCTION;
    return id;
}

uint32_t call_tree_find_method(const CallTree *tree, Text class_name, Text name, Text descriptor) {
    Buffer key = method_key(class_name, name, descriptor);
    uint32_t id = name_table_find(&tree->method_keys, buffer_as_text(&key));
    buffer_release(&key);
    return id;
}

char *call_tree_path_name(const CallTree *tree, const PathTable *paths, uint32_t node) {
    IdList methods = {0};
    path_table_methods(paths, node, &methods);
    Buffer name = {0};
    for (size_t i = 0; i < methods.count; i++) {
        if (i > 0)
            buffer_u8(&name, ';');
        buffer_append_text(&name, text_of(tree->methods[methods.ids[i]].frame));
    }
    id_list_release(&methods);
    return take_string(&name);
}

static void append_type(Buffer *out, Cursor *descriptor) {
    static const char *const primitives[128] = {
        ['B'] = "byte", ['C'] = "char", ['D'] = "double", ['F'] = "float",
        ['I'] = "int",  ['J'] = "long", ['S'] = "short",  ['Z'] = "boolean"};
    size_t dimensions = 0;
    uint8_t letter;
    while ((letter = cursor_u8(descriptor)) == '[')
        dimensions++;
    if (letter == 'L')
        while ((letter = cursor_u8(descriptor)) && letter != ';')
            buffer_u8(out, letter == '/' ? '.' : letter);
    else
        buffer_append_text(out, text_of(letter < 128 && primitives[letter] ? primitives[letter] : "?"));
    while (dimensions-- > 0)
        buffer_append_text(out, text_of("[]"));
}

char *frame_name(Text class_name, Text name, Text descriptor) {
    Buffer frame = {0};
    buffer_append_text(&frame, class_name);
    buffer_u8(&frame, descriptor.length ? '.' : '`');
    buffer_append_text(&frame, name);
    Cursor parameters = cursor_over(descriptor.chars, descriptor.length);
    if (cursor_u8(&parameters) == '(') {
        buffer_u8(&frame, '(');
        for (bool first = true; parameters.left && *parameters.at != ')'; first = false) {
            if (!first)
                buffer_u8(&frame, ',');
            append_type(&frame, &parameters);
        }
        buffer_u8(&frame, ')');
    }
    return take_string(&frame);
}
