/* Unchanged code behaves differently if a class's supertypes or modifiers change, if a class comes or goes
 * under a name that it uses, or if one of its field references means another field. Assumes that the rest of
 * a declaration shows only through reflection. */

#include "fingerprint/class_prints.h"
#include "select/rules/rules.h"
#include "support/memory.h"

/* Scheme 1 has no headers. */
static bool header_differs(const Change *change) {
    Fingerprint old, now;
    return !item_detail(change->old, PRINT_HEADER, &old) || !item_detail(change->now, PRINT_HEADER, &now) ||
           old.contents != now.contents;
}

/* The JVM minds `final` only in a subclass, and one that is made at run time comes from reflection. */
static bool differs_only_in_final(const ClassGraph *graph, const Change *change, uint32_t owner) {
    const GraphClass *type = &graph->classes[owner];
    Fingerprint old;
    if (type->subtypes.count > 0 || type->parts.count != 1 || !item_detail(change->old, PRINT_HEADER, &old))
        return false;
    Constants constants;
    if (!constants_init(&constants, type->file))
        out_of_memory();
    bool same = class_header_hash(type->file, &constants, type->file->access ^ ACC_FINAL) == old.contents;
    constants_release(&constants);
    return same;
}

static void on_header(Impact *impact, const Change *change, uint32_t owner, uint32_t cause) {
    cause = cause_using_class(impact, cause, owner);
    if (differs_only_in_final(impact->graph, change, owner))
        impact_mark_methods(impact, &impact->graph->classes[owner].reflected_by, cause);
    else
        impact_mark_class(impact, owner, cause);
}

/* Code that names a new class and has not changed used to get a library's. */
static void mark_unedited(Impact *impact, const IdList *methods, uint32_t cause) {
    for (size_t i = 0; i < methods->count; i++)
        if (impact->edit_causes[methods->ids[i]] == NO_CAUSE)
            impact_mark_method(impact, methods->ids[i], cause);
}

static bool is_inherited_too(Impact *impact, uint32_t owner, Text name) {
    bool found = false;
    IdList above = graph_supertypes(impact->graph, owner);
    for (size_t i = 1; i < above.count; i++) {
        const GraphClass *type = &impact->graph->classes[above.ids[i]];
        found |= type->on_disk ? graph_resolve_field(impact->graph, above.ids[i], name) != NOT_IN_GRAPH
                               : library_may_pass_on(impact->library, type->name, name, text_of(""));
    }
    id_list_release(&above);
    return found;
}

static void on_field(Impact *impact, const Change *change, uint32_t owner, uint32_t cause) {
    uint32_t field = graph_resolve_field(impact->graph, owner, change->print.name);
    if (change->kind != CHANGE_DECLARATION) {
        if (is_inherited_too(impact, owner, change->print.name))
            impact_mark_class(impact, owner, cause_using_class(impact, cause, owner));
    } else if (field != NOT_IN_GRAPH &&
               (change->old_flags != change->print.flags || (change->print.flags & ACC_STATIC))) {
        impact_mark_methods(impact, &impact->graph->fields[field].readers,
                            impact_derive_cause(impact, cause, copy_string("ran code that reads it")));
    }
}

static void on_change(Impact *impact, const Change *change, uint32_t cause) {
    if (change->class_name.length == 0)
        return;
    uint32_t owner = change_class(impact, change);
    bool is_class = change->print.kind == PRINT_CLASS;
    if (change->print.kind == PRINT_FIELD)
        on_field(impact, change, owner, cause);
    else if (is_class && (change->kind == CHANGE_ADDED || change->kind == CHANGE_REMOVED))
        mark_unedited(impact, &impact->graph->classes[owner].mentioned_by,
                      cause_using_class(impact, cause, owner));
    else if (is_class && change->kind == CHANGE_DECLARATION && header_differs(change))
        on_header(impact, change, owner, cause);
    else if (!is_class && change->kind == CHANGE_CONTENTS && (change->print.flags & ACC_BRIDGE))
        impact_mark_class(impact, owner, cause_using_class(impact, cause, owner));
}

const Rule rule_linkage = {"linkage", .on_change = on_change};
