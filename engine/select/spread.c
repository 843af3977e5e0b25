#include "select/spread.h"

#include "support/memory.h"

#include <stdlib.h>

static Reach reach_of_scope(const Spread *spread, const Scope *scope, IdList *scratch, bool *seen) {
    Reach reach;
    for (uint32_t i = 0; i < scope->execution_count; i++)
        for (uint32_t j = 0; j < scope->executions[i].used[USE_METHODS].count; j++)
            id_list_push(scratch, spread->method_of[scope->executions[i].used[USE_METHODS].ids[j]]);
    reach.test_code = id_list_take_set(scratch);
    const Node *nodes = spread->recording->tree->contexts.nodes;
    for (uint32_t i = 0; i < scope->execution_count; i++) {
        for (uint32_t j = 0; j < scope->executions[i].used[USE_NODES].count; j++) {
            uint32_t method = spread->method_of[nodes[scope->executions[i].used[USE_NODES].ids[j]].method];
            if (!seen[method])
                id_list_push(scratch, method);
            seen[method] = true;
        }
    }
    reach.methods = id_list_take_set(scratch);
    for (uint32_t i = 0; i < reach.methods.count; i++)
        seen[reach.methods.ids[i]] = false;
    id_set_add_all(&reach.methods, reach.test_code);
    return reach;
}

static Reach reach_of_initializer(const Spread *spread, const Initializer *initializer, IdList *scratch) {
    id_list_push(scratch, spread->method_of[initializer->method]);
    for (uint32_t i = 0; i < initializer->used[USE_METHODS].count; i++)
        id_list_push(scratch, spread->method_of[initializer->used[USE_METHODS].ids[i]]);
    return (Reach){.methods = id_list_take_set(scratch)};
}

void spread_init(Spread *spread, const Recording *recording, ClassGraph *graph) {
    const CallTree *tree = recording->tree;
    *spread = (Spread){.recording = recording,
                       .method_of = NEW_ARRAY(uint32_t, tree->method_count),
                       .tests = NEW_ARRAY(Reach, recording->tests.count),
                       .classes = NEW_ARRAY(Reach, recording->classes.count),
                       .initializers = NEW_ARRAY(Reach, recording->initializer_count)};
    for (uint32_t i = 0; i < tree->method_count; i++) {
        const Method *method = &tree->methods[i];
        uint32_t owner = graph_add_class(graph, text_of(method->class_name));
        graph->classes[owner].is_test_code |= method->kind == METHOD_TEST_CODE;
        spread->method_of[i] =
            graph_add_method(graph, owner, text_of(method->name), text_of(method->descriptor));
    }
    spread->ran = NEW_ARRAY(bool, graph->method_names.count);
    IdList scratch = {0};
    for (uint32_t i = 0; i < recording->tests.count; i++)
        spread->tests[i] = reach_of_scope(spread, &recording->tests.scopes[i], &scratch, spread->ran);
    for (uint32_t i = 0; i < recording->classes.count; i++)
        spread->classes[i] = reach_of_scope(spread, &recording->classes.scopes[i], &scratch, spread->ran);
    for (uint32_t i = 0; i < recording->initializer_count; i++)
        spread->initializers[i] = reach_of_initializer(spread, &recording->initializers[i], &scratch);
    spread->outside = reach_of_scope(spread, &recording->outside, &scratch, spread->ran);
    id_list_release(&scratch);
}

static void release_reaches(Reach *reaches, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        id_set_release(&reaches[i].methods);
        id_set_release(&reaches[i].test_code);
    }
}

void spread_release(Spread *spread) {
    release_reaches(spread->tests, spread->recording->tests.count);
    release_reaches(spread->classes, spread->recording->classes.count);
    release_reaches(spread->initializers, spread->recording->initializer_count);
    release_reaches(&spread->outside, 1);
    free(spread->tests);
    free(spread->classes);
    free(spread->initializers);
    free(spread->method_of);
    free(spread->ran);
    id_list_release(&spread->held_fields);
    *spread = (Spread){0};
}

static bool ran_any(const Spread *spread, const IdList *methods) {
    for (size_t i = 0; i < methods->count; i++)
        if (spread->ran[methods->ids[i]])
            return true;
    return false;
}

/* An object that the scope made itself holds nothing from another test. It has one from elsewhere if it
 * made none, or if it read a static field that can hold one. */
static bool may_share_an_object(const Spread *spread, const ClassGraph *graph, uint32_t class_index) {
    bool shares = !ran_any(spread, &graph->classes[class_index].constructors);
    IdList related[] = {graph_supertypes(graph, class_index), graph_subtypes(graph, class_index)};
    for (IdList *types = related; types < related + 2; types++) {
        for (size_t i = 0; i < types->count && !shares; i++)
            shares = graph->classes[types->ids[i]].on_disk &&
                     ran_any(spread, &graph->classes[types->ids[i]].shared_with);
        id_list_release(types);
    }
    return shares;
}

static void set_ran(Spread *spread, IdSet methods, bool ran) {
    for (uint32_t i = 0; i < methods.count; i++)
        spread->ran[methods.ids[i]] = ran;
}

static uint32_t cause_through_objects(Spread *spread, const Impact *impact, const Reach *reach) {
    uint32_t cause = NO_CAUSE;
    set_ran(spread, reach->methods, true);
    for (size_t i = 0; i < spread->held_fields.count && cause == NO_CAUSE; i++) {
        const GraphField *field = &impact->graph->fields[spread->held_fields.ids[i]];
        if (ran_any(spread, &field->readers) && may_share_an_object(spread, impact->graph, field->owner))
            cause = impact->field_causes[spread->held_fields.ids[i]];
    }
    set_ran(spread, reach->methods, false);
    return cause;
}

/* Causes are numbered in the order of their discovery, so the lowest is the most direct. */
static uint32_t more_direct(uint32_t a, uint32_t b) {
    return a == NO_CAUSE || (b != NO_CAUSE && b < a) ? b : a;
}

uint32_t spread_cause_of(Spread *spread, const Impact *impact, const Reach *reach) {
    uint32_t cause = NO_CAUSE;
    for (uint32_t i = 0; i < reach->methods.count; i++)
        cause = more_direct(cause, impact->method_causes[reach->methods.ids[i]]);
    return cause != NO_CAUSE || spread->held_fields.count == 0 ? cause
                                                               : cause_through_objects(spread, impact, reach);
}

static void affect_class_of(Impact *impact, uint32_t initializer, uint32_t cause) {
    uint32_t owner = impact->graph->methods[initializer].owner;
    if (impact->class_causes[owner] != NO_CAUSE)
        return;
    const char *name = impact->graph->classes[owner].name;
    impact_mark_class(
        impact, owner,
        impact_derive_cause(impact, cause,
                            format_string("uses %s, whose static initializer depends on that", name)));
}

static void mark_stores_of(Impact *impact, IdSet methods, uint32_t cause) {
    for (uint32_t i = 0; i < methods.count && cause != NO_CAUSE; i++)
        impact_mark_stores(impact, methods.ids[i], cause);
}

static void spread_through_initializers(Spread *spread, Impact *impact) {
    for (uint32_t i = 0; i < spread->recording->initializer_count; i++) {
        uint32_t cause = spread_cause_of(spread, impact, &spread->initializers[i]);
        if (cause != NO_CAUSE)
            affect_class_of(impact, spread->method_of[spread->recording->initializers[i].method], cause);
        mark_stores_of(impact, spread->initializers[i].methods, cause);
    }
    /* One that is new, or never ran, has no record. */
    for (uint32_t method = 0; method < impact->graph->method_names.count; method++) {
        uint32_t cause = impact->method_causes[method];
        if (cause != NO_CAUSE && text_is(impact->graph->methods[method].name, "<clinit>")) {
            affect_class_of(impact, method, cause);
            impact_mark_stores(impact, method, cause);
        }
    }
}

/* A marked method's result passes through its callers, which may keep it or hand it on. */
static void spread_through_callers(const Spread *spread, Impact *impact) {
    const PathTable *contexts = &spread->recording->tree->contexts;
    uint32_t *causes = NEW_ARRAY(uint32_t, contexts->count);
    for (uint32_t node = contexts->count; node-- > 1;) {
        const Node *at = &contexts->nodes[node];
        causes[node] = more_direct(causes[node], impact->method_causes[spread->method_of[at->method]]);
        if (at->parent != ROOT_NODE)
            causes[at->parent] = more_direct(causes[at->parent], causes[node]);
    }
    for (uint32_t node = 1; node < contexts->count; node++) {
        const Node *at = &contexts->nodes[node];
        if (causes[node] != NO_CAUSE)
            impact_mark_stores(impact, spread->method_of[at->method], causes[node]);
        else if (causes[at->parent] != NO_CAUSE)
            impact_mark_receiver(impact, spread->method_of[at->method], causes[at->parent]);
    }
    free(causes);
}

/* Test code is in no tree, so all that an affected scope ran counts as a caller. */
static void spread_through_test_code(Spread *spread, Impact *impact, const Reach *reaches, uint32_t count) {
    for (uint32_t i = 0; i < count; i++)
        mark_stores_of(impact, reaches[i].test_code, spread_cause_of(spread, impact, &reaches[i]));
}

static void list_held_fields(Spread *spread, const Impact *impact) {
    spread->held_fields.count = 0;
    for (uint32_t field = 0; field < impact->graph->field_names.count; field++)
        if (impact->field_causes[field] != NO_CAUSE && !impact->graph->fields[field].is_static)
            id_list_push(&spread->held_fields, field);
}

void spread_impact(Spread *spread, Impact *impact) {
    for (size_t marks = 0; marks < impact->mark_count;) {
        marks = impact->mark_count;
        spread_through_initializers(spread, impact);
        spread_through_callers(spread, impact);
        spread_through_test_code(spread, impact, spread->tests, spread->recording->tests.count);
        spread_through_test_code(spread, impact, spread->classes, spread->recording->classes.count);
        list_held_fields(spread, impact);
    }
}
