#include "select/graph/class_graph.h"

#include "format/fingerprint_records.h"
#include "support/memory.h"

#include <stdlib.h>

static Text member_key(ClassGraph *graph, uint32_t owner, Text name, Text descriptor) {
    buffer_clear(&graph->key);
    buffer_append_text(&graph->key, text_of(graph->classes[owner].name));
    buffer_u8(&graph->key, '.');
    buffer_append_text(&graph->key, name);
    buffer_append_text(&graph->key, descriptor);
    if (graph->key.failed)
        out_of_memory();
    return buffer_as_text(&graph->key);
}

uint32_t graph_add_class(ClassGraph *graph, Text name) {
    uint32_t next = graph->class_names.count, index = name_table_add(&graph->class_names, name);
    if (index == next) {
        RESERVE(graph->classes, graph->class_capacity, index + 1);
        graph->classes[index] = (GraphClass){.name = name_table_name(&graph->class_names, index)};
    }
    return index;
}

uint32_t graph_add_method(ClassGraph *graph, uint32_t owner, Text name, Text descriptor) {
    Text key = member_key(graph, owner, name, descriptor);
    uint32_t next = graph->method_names.count, index = name_table_add(&graph->method_names, key);
    if (index != next)
        return index;
    const char *stored = name_table_name(&graph->method_names, index) + key.length - descriptor.length;
    RESERVE(graph->methods, graph->method_capacity, index + 1);
    graph->methods[index] = (GraphMethod){.owner = owner,
                                          .name = {stored - name.length, name.length},
                                          .descriptor = {stored, descriptor.length}};
    id_list_push(&graph->classes[owner].methods, index);
    if (text_is(name, "<init>"))
        id_list_push(&graph->classes[owner].constructors, index);
    return index;
}

uint32_t graph_add_field(ClassGraph *graph, uint32_t owner, Text name) {
    uint32_t next = graph->field_names.count;
    uint32_t index = name_table_add(&graph->field_names, member_key(graph, owner, name, text_of("")));
    if (index == next) {
        RESERVE(graph->fields, graph->field_capacity, index + 1);
        graph->fields[index] =
            (GraphField){.owner = owner, .name = name_table_name(&graph->field_names, index)};
    }
    return index;
}

uint32_t graph_find_class(const ClassGraph *graph, Text name) {
    return name_table_find(&graph->class_names, name);
}

uint32_t graph_find_method(ClassGraph *graph, uint32_t owner, Text name, Text descriptor) {
    return name_table_find(&graph->method_names, member_key(graph, owner, name, descriptor));
}

static uint32_t resolve(ClassGraph *graph, const NameTable *members, uint32_t owner, Text name,
                        Text descriptor) {
    uint32_t found = name_table_find(members, member_key(graph, owner, name, descriptor));
    if (found != NOT_IN_GRAPH || !graph->classes[owner].on_disk)
        return found;
    IdList types = graph_supertypes(graph, owner);
    for (size_t i = 1; i < types.count && found == NOT_IN_GRAPH; i++)
        found = name_table_find(members, member_key(graph, types.ids[i], name, descriptor));
    id_list_release(&types);
    return found;
}

uint32_t graph_resolve_method(ClassGraph *graph, uint32_t owner, Text name, Text descriptor) {
    return resolve(graph, &graph->method_names, owner, name, descriptor);
}

uint32_t graph_resolve_field(ClassGraph *graph, uint32_t owner, Text name) {
    return resolve(graph, &graph->field_names, owner, name, text_of(""));
}

static IdList relatives(const ClassGraph *graph, uint32_t class_index, bool upward) {
    IdList found = {0};
    id_list_push(&found, class_index);
    for (size_t i = 0; i < found.count; i++) {
        const GraphClass *type = &graph->classes[found.ids[i]];
        const IdList *next = upward ? &type->supertypes : &type->subtypes;
        for (size_t j = 0; j < next->count; j++)
            if (!id_list_has(&found, next->ids[j]))
                id_list_push(&found, next->ids[j]);
    }
    return found;
}

IdList graph_supertypes(const ClassGraph *graph, uint32_t class_index) {
    return relatives(graph, class_index, true);
}

IdList graph_subtypes(const ClassGraph *graph, uint32_t class_index) {
    return relatives(graph, class_index, false);
}

IdList graph_holders(const ClassGraph *graph, uint32_t class_index) {
    IdList found = {0};
    bool *seen = NEW_ARRAY(bool, graph->class_names.count);
    id_list_push(&found, class_index);
    seen[class_index] = true;
    for (size_t i = 0; i < found.count; i++) {
        const GraphClass *type = &graph->classes[found.ids[i]];
        const IdList *lists[] = {&type->subtypes, &type->held_by, &type->annotated_with};
        for (size_t list = 0; list < sizeof lists / sizeof(IdList *); list++) {
            for (size_t j = 0; j < lists[list]->count; j++) {
                if (!seen[lists[list]->ids[j]])
                    id_list_push(&found, lists[list]->ids[j]);
                seen[lists[list]->ids[j]] = true;
            }
        }
    }
    free(seen);
    return found;
}

bool graph_has_tests(const ClassGraph *graph, uint32_t class_index) {
    bool found = false;
    IdList types = graph_supertypes(graph, class_index);
    for (size_t i = 0; i < types.count; i++) {
        const GraphClass *type = &graph->classes[types.ids[i]];
        for (size_t j = 0; j < type->methods.count; j++)
            found |= (graph->methods[type->methods.ids[j]].flags & PRINT_TEST) &&
                     (type->among_tests || !type->on_disk);
    }
    id_list_release(&types);
    return found;
}

bool graph_is_suite(ClassGraph *graph, uint32_t type) {
    return graph_find_method(graph, type, text_of("suite"), text_of("()Ljunit/framework/Test;")) !=
           NOT_IN_GRAPH;
}

static IdList copy_list(IdList list) {
    return (IdList){copy_array(list.ids, list.count, sizeof *list.ids), list.count, list.count};
}

ClassGraph graph_extend(const ClassGraph *base) {
    ClassGraph graph = *base;
    graph.is_extension = true;
    graph.key = (Buffer){0};
    graph.class_names = name_table_extend(&base->class_names);
    graph.method_names = name_table_extend(&base->method_names);
    graph.class_capacity = base->class_names.count;
    graph.method_capacity = base->method_names.count;
    graph.classes = copy_array(base->classes, graph.class_capacity, sizeof *base->classes);
    graph.methods = copy_array(base->methods, graph.method_capacity, sizeof *base->methods);
    for (size_t i = 0; i < graph.class_capacity; i++) {
        graph.classes[i].methods = copy_list(base->classes[i].methods);
        graph.classes[i].constructors = copy_list(base->classes[i].constructors);
    }
    return graph;
}

static void release_references(GraphClass *type) {
    IdList *lists[] = {&type->supertypes,  &type->subtypes,       &type->mentioned_by, &type->reflected_by,
                       &type->shared_with, &type->annotated_with, &type->held_by,      &type->parts};
    for (size_t i = 0; i < sizeof lists / sizeof(IdList *); i++)
        id_list_release(lists[i]);
}

static void release_what_extensions_borrow(ClassGraph *graph) {
    for (uint32_t i = 0; i < graph->class_names.count; i++)
        release_references(&graph->classes[i]);
    for (uint32_t i = 0; i < graph->method_names.count; i++) {
        id_list_release(&graph->methods[i].stores);
        id_list_release(&graph->methods[i].callees);
        id_list_release(&graph->methods[i].callers);
    }
    for (uint32_t i = 0; i < graph->field_names.count; i++)
        id_list_release(&graph->fields[i].readers);
    for (size_t i = 0; i < graph->file_count; i++) {
        void *bytes = (void *)graph->files[i]->bytes;
        classfile_release(graph->files[i]);
        free(bytes);
        free(graph->files[i]);
    }
    free((void *)graph->files);
    free(graph->fields);
    name_table_release(&graph->field_names);
}

void graph_release(ClassGraph *graph) {
    if (!graph->is_extension)
        release_what_extensions_borrow(graph);
    for (uint32_t i = 0; i < graph->class_names.count; i++) {
        id_list_release(&graph->classes[i].methods);
        id_list_release(&graph->classes[i].constructors);
    }
    free(graph->classes);
    free(graph->methods);
    name_table_release(&graph->class_names);
    name_table_release(&graph->method_names);
    buffer_release(&graph->key);
    *graph = (ClassGraph){0};
}
