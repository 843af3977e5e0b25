#include "select/declared_tests.h"

#include "classfile/classfile.h"
#include "model/suite.h"
#include "support/memory.h"

#include <stdlib.h>

static void add_name(const GraphClass *type, Text method, NameTable *names) {
    if (!type->on_disk || !type->among_tests || (type->flags & (ACC_ABSTRACT | ACC_INTERFACE)))
        return;
    char *name = format_string("%s#%.*s", type->name, TEXT_ARGS(method));
    name_table_add(names, text_of(name));
    free(name);
}

static void add_own_and_inherited(const ClassGraph *graph, uint32_t class_index, NameTable *names) {
    IdList types = graph_supertypes(graph, class_index);
    for (size_t i = 0; i < types.count; i++) {
        const GraphClass *type = &graph->classes[types.ids[i]];
        for (size_t j = 0; j < type->methods.count && type->among_tests; j++) {
            const GraphMethod *method = &graph->methods[type->methods.ids[j]];
            if (method->on_disk && (method->flags & PRINT_TEST))
                add_name(&graph->classes[class_index], method->name, names);
        }
    }
    id_list_release(&types);
}

void tests_added(const Changes *changes, const ClassGraph *graph, NameTable *names) {
    for (const Change *change = changes->changes; change < changes->changes + changes->count; change++) {
        bool is_class = change->print.kind == PRINT_CLASS;
        if (change->kind == CHANGE_REMOVED || change->with_class ||
            !(is_class || (change->print.flags & PRINT_TEST)))
            continue;
        IdList heirs = graph_subtypes(graph, graph_find_class(graph, change->class_name));
        for (size_t i = 0; i < heirs.count; i++) {
            if (is_class)
                add_own_and_inherited(graph, heirs.ids[i], names);
            else
                add_name(&graph->classes[heirs.ids[i]], change->print.name, names);
        }
        id_list_release(&heirs);
    }
}

bool test_is_removed(const ClassGraph *graph, const char *name) {
    Text class_name = class_of_test(name);
    uint32_t class_index = graph_find_class(graph, class_name);
    if (class_index == NOT_IN_GRAPH || name[class_name.length] != '#')
        return false;
    bool was_there = false, is_there = false;
    IdList types = graph_supertypes(graph, class_index);
    for (size_t i = 0; i < types.count; i++) {
        const IdList *methods = &graph->classes[types.ids[i]].methods;
        for (size_t j = 0; j < methods->count; j++) {
            const GraphMethod *method = &graph->methods[methods->ids[j]];
            bool named = text_is(method->name, name + class_name.length + 1);
            was_there |= named && (method->flags & PRINT_TEST);
            is_there |= named && method->on_disk;
        }
    }
    id_list_release(&types);
    return was_there && !is_there;
}
