/* A new method takes calls from the one that it overrides or hides, so whatever ran that one is affected.
 * Calls of a library's method are not recorded, so there it is whatever uses the class. Assumes that any
 * other new method runs only if changed code calls it, or reflection finds it. */

#include "select/rules/rules.h"
#include "support/memory.h"

static bool can_be_inherited(const GraphMethod *method) {
    return !(method->flags & (ACC_PRIVATE | ACC_ABSTRACT));
}

static void mark_overridden(Impact *impact, uint32_t index, uint32_t cause) {
    const GraphMethod *method = &impact->graph->methods[index];
    cause = impact_derive_cause(
        impact, cause,
        format_string("ran the method of %s that it overrides", impact->graph->classes[method->owner].name));
    impact_mark_method(impact, index, cause);
    /* No recording shows a bridge, but each shows where it leads. */
    if (method->flags & ACC_BRIDGE)
        impact_mark_methods(impact, &method->callees, cause);
}

/* Marks what an object of the heir may have run instead. Returns whether that may be a library's method. */
static bool search_above(Impact *impact, uint32_t heir, const GraphMethod *added, uint32_t cause) {
    ClassGraph *graph = impact->graph;
    bool in_library = false, in_project_class = false;
    IdList above = graph_supertypes(graph, heir);
    for (size_t i = 1; i < above.count; i++) {
        const GraphClass *type = &graph->classes[above.ids[i]];
        uint32_t other = graph_find_method(graph, above.ids[i], added->name, added->descriptor);
        bool found =
            above.ids[i] != added->owner && other != NOT_IN_GRAPH && can_be_inherited(&graph->methods[other]);
        if (found && impact->method_causes[other] == NO_CAUSE)
            mark_overridden(impact, other, cause);
        /* One that is new as well has hidden nothing so far. */
        in_project_class |= found && !(type->flags & ACC_INTERFACE) && impact->edit_causes[other] == NO_CAUSE;
        in_library |= !type->on_disk &&
                      library_may_pass_on(impact->library, type->name, added->name, added->descriptor);
    }
    id_list_release(&above);
    return in_library && !in_project_class;
}

static void on_change(Impact *impact, const Change *change, uint32_t cause) {
    bool comes = change->kind == CHANGE_ADDED ||
                 (change->now && (uint16_t)change->old_flags != (uint16_t)change->print.flags);
    if (change->print.kind != PRINT_METHOD || !comes || (change->print.flags & ACC_PRIVATE) ||
        text_starts_with(change->print.name, "<"))
        return;
    const GraphMethod *added = &impact->graph->methods[change_method(impact, change)];
    IdList heirs = graph_subtypes(impact->graph, added->owner);
    for (size_t i = 0; i < heirs.count; i++)
        if (search_above(impact, heirs.ids[i], added, cause))
            impact_mark_class(impact, heirs.ids[i], cause_using_class(impact, cause, heirs.ids[i]));
    id_list_release(&heirs);
}

const Rule rule_override = {"override", .on_change = on_change};
