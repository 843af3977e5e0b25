/* A test framework makes and prepares a test from its class's annotations, fields, constructors and annotated
 * methods, so a change to those affects the class's tests. Overloads go by one name. Assumes that any other
 * method, a new test included, leaves the class's other tests as they were. */

#include "fingerprint/declaration.h"
#include "select/graph/disabled.h"
#include "select/rules/rules.h"
#include "support/memory.h"

/* A framework finds tests by their names, and so it does the static methods that give them their rows. */
static void mark_namesakes(Impact *impact, const GraphMethod *changed, uint32_t cause) {
    const ClassGraph *graph = impact->graph;
    cause = impact_derive_cause(impact, cause, copy_string("ran a method of that name"));
    IdList related[] = {graph_supertypes(graph, changed->owner), graph_subtypes(graph, changed->owner)};
    for (IdList *types = related; types < related + 2; types++) {
        for (size_t i = 0; i < types->count; i++) {
            const IdList *methods = &graph->classes[types->ids[i]].methods;
            for (size_t j = 0; j < methods->count; j++) {
                const GraphMethod *method = &graph->methods[methods->ids[j]];
                bool found_by_name = (method->flags & PRINT_TEST)
                                         ? changed->flags & PRINT_TEST
                                         : (method->flags & ACC_STATIC) && method->callers.count == 0;
                if (found_by_name && text_equal(method->name, changed->name))
                    impact_mark_method(impact, methods->ids[j], cause);
            }
        }
        id_list_release(types);
    }
}

/* Without another annotation, such a method is neither a test nor a set-up. */
static bool is_only_disabled(const GraphMethod *method) {
    Annotations annotations = annotations_of(method->file, method->member->attributes);
    for (Text type; annotations_next(&annotations, &type);)
        if (!annotation_disables(type))
            return false;
    return true;
}

static bool is_new_and_inert(const Impact *impact, const Change *change) {
    if (change->print.kind != PRINT_METHOD || change->kind != CHANGE_ADDED ||
        !(change->print.flags & PRINT_ANNOTATED))
        return false;
    const GraphMethod *method = &impact->graph->methods[change_method(impact, change)];
    return method->member && is_only_disabled(method);
}

static bool prepares_tests(const Impact *impact, const Change *change) {
    uint32_t flags = change->print.flags | change->old_flags;
    uint32_t steady_flags =
        change->kind == CHANGE_DECLARATION ? change->print.flags & change->old_flags : flags;
    if (change->print.kind != PRINT_METHOD)
        return !(flags & ACC_SYNTHETIC);
    return !(steady_flags & PRINT_TEST) &&
           (((flags & PRINT_ANNOTATED) && !is_new_and_inert(impact, change)) ||
            text_is(change->print.name, "<init>") || text_is(change->print.name, "suite"));
}

/* An annotation type acts for each class and test that it stands on, also through another annotation. */
static void mark_annotated(Impact *impact, uint32_t annotation, uint32_t cause) {
    IdList holders = graph_holders(impact->graph, annotation);
    for (size_t i = 0; i < holders.count; i++) {
        const GraphClass *type = &impact->graph->classes[holders.ids[i]];
        impact_mark_tests_of(impact, holders.ids[i], cause);
        if (type->flags & ACC_ANNOTATION)
            impact_mark_methods(impact, &type->mentioned_by, cause);
    }
    id_list_release(&holders);
}

static void on_change(Impact *impact, const Change *change, uint32_t cause) {
    if (change->class_name.length == 0 || change->kind == CHANGE_CONTENTS)
        return;
    const ClassGraph *graph = impact->graph;
    uint32_t owner = change_class(impact, change);
    if (graph->classes[owner].flags & ACC_ANNOTATION)
        mark_annotated(impact, owner, cause_using_class(impact, cause, owner));
    else if (prepares_tests(impact, change))
        impact_mark_tests_of(impact, owner, cause_using_class(impact, cause, owner));
    else if (change->print.kind == PRINT_METHOD && change->now && graph->classes[owner].among_tests)
        mark_namesakes(impact, &graph->methods[change_method(impact, change)], cause);
}

const Rule rule_test_class = {"test-class", .on_change = on_change};
