#include "select/new_tests.h"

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

/* A JVM may have other modules' tests on its class path, for their helpers, and does not run them. Empty if a
 * test may come from any part. */
static IdSet parts_with_own_tests(const Analysis *analysis) {
    const ScopeList *tests = &analysis->evidence.recording->tests;
    IdList parts = {0};
    for (uint32_t i = 0; i < tests->count && analysis->comparison.next_run.asker; i++) {
        uint32_t type = graph_find_class(&analysis->graph, class_of_test(tests->scopes[i].name));
        for (size_t j = 0; type != NOT_IN_GRAPH && j < analysis->graph.classes[type].parts.count; j++)
            id_list_push(&parts, analysis->graph.classes[type].parts.ids[j]);
    }
    IdSet set = id_list_take_set(&parts);
    id_list_release(&parts);
    return set;
}

static bool lies_in(const GraphClass *type, IdSet parts) {
    for (size_t i = 0; i < type->parts.count; i++)
        if (id_set_has(parts, type->parts.ids[i]))
            return true;
    return false;
}

void tests_added(const Analysis *analysis, NameTable *names) {
    const Changes *changes = &analysis->comparison.changes;
    const ClassGraph *graph = &analysis->graph;
    if (changes->count == 0)
        return;
    IdSet own = parts_with_own_tests(analysis);
    for (const Change *change = changes->changes; change < changes->changes + changes->count; change++) {
        bool is_class = change->print.kind == PRINT_CLASS;
        if (change->kind == CHANGE_REMOVED || change->with_class ||
            !(is_class || (change->print.flags & PRINT_TEST)))
            continue;
        IdList heirs = graph_subtypes(graph, graph_find_class(graph, change->class_name));
        for (size_t i = 0; i < heirs.count; i++) {
            if (own.count > 0 && !lies_in(&graph->classes[heirs.ids[i]], own))
                continue;
            if (is_class)
                add_own_and_inherited(graph, heirs.ids[i], names);
            else
                add_name(&graph->classes[heirs.ids[i]], change->print.name, names);
        }
        id_list_release(&heirs);
    }
    id_set_release(&own);
}
