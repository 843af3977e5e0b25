#include "select/impact.h"

#include "classfile/classfile.h"
#include "fingerprint/stores.h"
#include "format/fingerprint_records.h"
#include "support/memory.h"

#include <stdlib.h>

Impact impact_start(ClassGraph *graph) {
    return (Impact){.graph = graph,
                    .cause_count = 1,
                    .method_causes = NEW_ARRAY(uint32_t, graph->method_names.count),
                    .class_causes = NEW_ARRAY(uint32_t, graph->class_names.count),
                    .field_causes = NEW_ARRAY(uint32_t, graph->field_names.count),
                    .reflected = NEW_ARRAY(bool, graph->class_names.count),
                    .way_causes = NEW_ARRAY(uint32_t, graph->method_names.count)};
}

void impact_release(Impact *impact) {
    for (uint32_t i = 1; i < impact->cause_count; i++) {
        if (impact->causes[i].root == i)
            free(impact->causes[i].change);
        free(impact->causes[i].link);
    }
    free(impact->causes);
    free(impact->method_causes);
    free(impact->class_causes);
    free(impact->field_causes);
    free(impact->reflected);
    free(impact->way_causes);
    free(impact->everything);
    *impact = (Impact){0};
}

static uint32_t push_cause(Impact *impact, Cause cause) {
    RESERVE(impact->causes, impact->cause_capacity, impact->cause_count + 1);
    impact->causes[impact->cause_count] = cause;
    return (uint32_t)impact->cause_count++;
}

uint32_t impact_add_cause(Impact *impact, char *change) {
    return push_cause(impact, (Cause){.change = change, .root = (uint32_t)impact->cause_count});
}

uint32_t impact_derive_cause(Impact *impact, uint32_t cause, char *link) {
    return push_cause(impact, (Cause){impact->causes[cause].change, link, impact->causes[cause].root});
}

void impact_run_everything(Impact *impact, char *why) {
    if (impact->everything)
        free(why);
    else
        impact->everything = why;
}

static void mark_methods(Impact *impact, const IdList *methods, uint32_t cause) {
    for (size_t i = 0; i < methods->count; i++)
        impact_mark_method(impact, methods->ids[i], cause);
}

void impact_mark_method(Impact *impact, uint32_t method, uint32_t cause) {
    if (impact->method_causes[method] != NO_CAUSE)
        return;
    impact->method_causes[method] = cause;
    impact->mark_count++;
    /* No recording shows an accessor, so its callers stand for it. */
    mark_methods(impact, &impact->graph->methods[method].callers, cause);
}

static void push_all(IdList *pending, const IdList *more) {
    for (size_t i = 0; i < more->count; i++)
        id_list_push(pending, more->ids[i]);
}

void impact_mark_reflection(Impact *impact, uint32_t class_index, uint32_t cause) {
    IdList pending = {0};
    id_list_push(&pending, class_index);
    while (pending.count > 0) {
        uint32_t at = pending.ids[--pending.count];
        if (impact->reflected[at])
            continue;
        impact->reflected[at] = true;
        const GraphClass *type = &impact->graph->classes[at];
        mark_methods(impact, &type->reflected_by, cause);
        push_all(&pending, &type->subtypes);
        push_all(&pending, &type->held_by);
        push_all(&pending, &type->annotated_with);
    }
    id_list_release(&pending);
}

void impact_mark_class(Impact *impact, uint32_t class_index, uint32_t cause) {
    IdList pending = {0};
    id_list_push(&pending, class_index);
    while (pending.count > 0) {
        uint32_t at = pending.ids[--pending.count];
        if (impact->class_causes[at] != NO_CAUSE)
            continue;
        impact->class_causes[at] = cause;
        const GraphClass *type = &impact->graph->classes[at];
        mark_methods(impact, &type->methods, cause);
        mark_methods(impact, &type->mentioned_by, cause);
        push_all(&pending, &type->subtypes);
        push_all(&pending, &type->annotated_with);
    }
    id_list_release(&pending);
    impact_mark_reflection(impact, class_index, cause);
}

/* A test's constructor and set-up methods fill its fields anew for each test. */
static bool prepares_each_test(const ClassGraph *graph, const GraphMethod *method) {
    return graph->classes[method->owner].is_test_code &&
           ((method->flags & PRINT_ANNOTATED) || text_is(method->name, "<init>") ||
            text_is(method->name, "setUp"));
}

static void mark_field(Impact *impact, uint32_t index, uint32_t cause) {
    const GraphField *field = &impact->graph->fields[index];
    if (impact->field_causes[index] != NO_CAUSE)
        return;
    impact->field_causes[index] = impact_derive_cause(
        impact, cause, format_string("reads %s, which may hold a result of that", field->name));
    impact->mark_count++;
    if (field->is_static)
        mark_methods(impact, &field->readers, impact->field_causes[index]);
}

static void mark_own_stores(Impact *impact, uint32_t index, uint32_t cause) {
    const ClassGraph *graph = impact->graph;
    const GraphMethod *method = &graph->methods[index];
    for (size_t i = 0; i < method->stores.count; i++)
        if (graph->fields[method->stores.ids[i]].is_static || !prepares_each_test(graph, method))
            mark_field(impact, method->stores.ids[i], cause);
}

static void mark_with_accessors(Impact *impact, uint32_t index, uint32_t cause) {
    const IdList *callees = &impact->graph->methods[index].callees;
    mark_own_stores(impact, index, cause);
    for (size_t i = 0; i < callees->count; i++)
        if (impact->graph->methods[callees->ids[i]].flags & PRINT_TRANSPARENT)
            mark_own_stores(impact, callees->ids[i], cause);
}

void impact_mark_receiver(Impact *impact, uint32_t method, uint32_t cause) {
    Text descriptor = impact->graph->methods[method].descriptor;
    if (!text_starts_with(descriptor, "()") || is_collection_getter(descriptor))
        mark_with_accessors(impact, method, cause);
}

void impact_mark_stores(Impact *impact, uint32_t method, uint32_t cause) {
    if (impact->way_causes[method] != NO_CAUSE)
        return;
    impact->way_causes[method] = cause;
    mark_with_accessors(impact, method, cause);
    const IdList *callees = &impact->graph->methods[method].callees;
    for (size_t i = 0; i < callees->count; i++)
        impact_mark_receiver(impact, callees->ids[i], cause);
}
