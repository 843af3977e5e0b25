#include "select/rules.h"

#include "classfile/classfile.h"
#include "support/memory.h"

#include <ctype.h>
#include <stdlib.h>

static void add_old_stores(ClassGraph *graph, uint32_t method, Cursor prints) {
    for (Fingerprint store; fingerprints_next(&prints, &store) && store.kind == PRINT_STORE;) {
        uint32_t owner = graph_find_class(graph, store.name);
        uint32_t field = owner == NOT_IN_GRAPH ? owner : graph_resolve_field(graph, owner, store.descriptor);
        if (field != NOT_IN_GRAPH)
            id_list_push(&graph->methods[method].stores, field);
    }
}

void changes_add_to_graph(const Changes *changes, ClassGraph *graph) {
    for (size_t i = 0; i < changes->count; i++) {
        const Change *change = &changes->changes[i];
        if (change->class_name.length == 0)
            continue;
        uint32_t owner = graph_add_class(graph, change->class_name);
        if (change->print.kind != PRINT_METHOD)
            continue;
        uint32_t method = graph_add_method(graph, owner, change->print.name, change->print.descriptor);
        if (!graph->methods[method].on_disk)
            graph->methods[method].flags = change->old_flags;
        add_old_stores(graph, method, change->old_stores);
    }
}

static bool is_one_of(Text name, const char *const *names) {
    for (; *names; names++)
        if (text_is(name, *names))
            return true;
    return false;
}

/* Of a library's types we know the methods of only these. */
static bool has_known_methods(const GraphClass *type) {
    static const char *const known[] = {"java.lang.Object",    "java.lang.Record",     "java.lang.Enum",
                                        "java.lang.Cloneable", "java.io.Serializable", NULL};
    return type->on_disk || is_one_of(text_of(type->name), known);
}

static bool is_property_accessor(Text name) {
    size_t prefix = text_starts_with(name, "is")                                     ? 2
                    : text_starts_with(name, "get") || text_starts_with(name, "set") ? 3
                                                                                     : 0;
    return prefix > 0 && name.length > prefix && !islower((unsigned char)name.chars[prefix]);
}

/* Whether the JVM, the JDK or a framework may call the method with no call in the project's code. */
static bool is_called_by_convention(const Fingerprint *method, uint32_t flags) {
    static const char *const names[] = {
        "<clinit>",         "clone",    "equals",  "finalize",    "hashCode",     "readObject", "readResolve",
        "readObjectNoData", "toString", "valueOf", "writeObject", "writeReplace", "suite",      NULL};
    return (flags & (PRINT_ANNOTATED | ACC_ABSTRACT | ACC_BRIDGE | ACC_NATIVE)) ||
           is_one_of(method->name, names) ||
           ((flags & (ACC_PUBLIC | ACC_STATIC)) == ACC_PUBLIC && is_property_accessor(method->name));
}

static uint32_t using_class(Impact *impact, uint32_t cause, uint32_t class_index) {
    return impact_derive_cause(impact, cause,
                               format_string("uses %s", impact->graph->classes[class_index].name));
}

/* Marks the methods that this one overrides or hides, for its class or for a subtype. Returns whether there
 * may be any, a library's included. */
static bool mark_overridden(Impact *impact, uint32_t owner, const Fingerprint *method, uint32_t cause) {
    ClassGraph *graph = impact->graph;
    bool overrides = false;
    IdList below = graph_subtypes(graph, owner);
    for (size_t i = 0; i < below.count; i++) {
        IdList above = graph_supertypes(graph, below.ids[i]);
        for (size_t j = 1; j < above.count; j++) {
            const GraphClass *type = &graph->classes[above.ids[j]];
            uint32_t other = graph_find_method(graph, above.ids[j], method->name, method->descriptor);
            bool found = above.ids[j] != owner && other != NOT_IN_GRAPH;
            if (found && impact->method_causes[other] == NO_CAUSE)
                impact_mark_method(
                    impact, other,
                    impact_derive_cause(impact, cause,
                                        format_string("ran the method of %s that it overrides", type->name)));
            overrides |= found || !has_known_methods(type);
        }
        id_list_release(&above);
    }
    id_list_release(&below);
    return overrides;
}

/* A method that came, went or is declared differently. Those who ran it are marked already. */
static void apply_method_declaration(Impact *impact, const Change *change, uint32_t owner, uint32_t cause) {
    uint32_t flags = change->print.flags | change->old_flags;
    uint32_t steady_flags =
        change->kind == CHANGE_DECLARATION ? change->print.flags & change->old_flags : flags;
    bool can_override = !(change->print.flags & ACC_PRIVATE) && !text_starts_with(change->print.name, "<");
    bool overrides = can_override && change->kind != CHANGE_REMOVED &&
                     mark_overridden(impact, owner, &change->print, cause);
    if ((steady_flags & PRINT_TEST) && impact->graph->classes[owner].among_tests)
        return;
    if (overrides || is_called_by_convention(&change->print, flags))
        impact_mark_class(impact, owner, using_class(impact, cause, owner));
    else if (!(flags & ACC_SYNTHETIC))
        impact_mark_reflection(impact, owner, using_class(impact, cause, owner));
}

static bool has_tests(const ClassGraph *graph, uint32_t class_index) {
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

/* A framework that searches the class path acts on a class that no test's code leads to. */
static bool may_be_found_by_scanning(const ClassGraph *graph, const Change *change, uint32_t owner) {
    const GraphClass *type = &graph->classes[owner];
    uint32_t flags = change->print.flags | change->old_flags;
    bool found;
    if (change->print.kind == PRINT_CLASS)
        found = (flags & PRINT_MANAGED) ||
                (change->kind == CHANGE_ADDED && (flags & PRINT_ANNOTATED) && !type->among_tests);
    else
        found =
            (type->flags & PRINT_MANAGED) && (change->print.kind == PRINT_FIELD || (flags & PRINT_ANNOTATED));
    return found && !has_tests(graph, owner);
}

static void apply_declaration(Impact *impact, const Change *change, uint32_t cause) {
    uint32_t owner = graph_find_class(impact->graph, change->class_name);
    if (may_be_found_by_scanning(impact->graph, change, owner))
        impact_run_everything(impact,
                              format_string("%s, and a framework may find that class by its annotations",
                                            impact->causes[cause].change));
    if (change->print.kind == PRINT_METHOD)
        apply_method_declaration(impact, change, owner, cause);
    else
        impact_mark_class(impact, owner, using_class(impact, cause, owner));
}

static void apply_to_own_method(Impact *impact, const Change *change, uint32_t cause) {
    ClassGraph *graph = impact->graph;
    uint32_t owner = graph_find_class(graph, change->class_name);
    impact_mark_method(impact, graph_find_method(graph, owner, change->print.name, change->print.descriptor),
                       cause);
}

/* Members name a change better than their class does, so they go first. */
static int turn_of(const Change *change) {
    if (change->print.kind == PRINT_METHOD && change->kind == CHANGE_CONTENTS &&
        !(change->print.flags & ACC_BRIDGE))
        return 0;
    return change->print.kind == PRINT_CLASS && change->kind == CHANGE_CONTENTS ? 2 : 1;
}

void changes_apply(const Changes *changes, Impact *impact) {
    uint32_t *causes = NEW_ARRAY(uint32_t, changes->count);
    for (size_t i = 0; i < changes->count; i++) {
        const Change *change = &changes->changes[i];
        if (change->class_name.length == 0)
            impact_run_everything(impact, change_describe(change));
        else if (!change->with_class)
            causes[i] = impact_add_cause(impact, change_describe(change));
        if (causes[i] != NO_CAUSE && change->print.kind == PRINT_METHOD)
            apply_to_own_method(impact, change, causes[i]);
    }
    for (int turn = 1; turn <= 2; turn++)
        for (size_t i = 0; i < changes->count; i++)
            if (causes[i] != NO_CAUSE && turn_of(&changes->changes[i]) == turn)
                apply_declaration(impact, &changes->changes[i], causes[i]);
    free(causes);
}
