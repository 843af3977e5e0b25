#include "fingerprint/stores.h"

#include "select/guesses/guesses.h"
#include "support/memory.h"

#include <stdlib.h>

typedef struct {
    Impact *impact;
    uint32_t *field_causes;
    uint32_t *way_causes; /* by method: it may have handled a changed value */
    IdList held_fields;   /* the marked instance fields */
} Guess;

/* A test's constructor and set-up methods fill its fields anew for each test. */
static bool prepares_each_test(const ClassGraph *graph, const GraphMethod *method) {
    return graph->classes[method->owner].is_test_code &&
           ((method->flags & PRINT_ANNOTATED) || text_is(method->name, "<init>") ||
            text_is(method->name, "setUp"));
}

static void mark_field(Guess *guess, uint32_t index, uint32_t cause) {
    const GraphField *field = &guess->impact->graph->fields[index];
    if (guess->field_causes[index] != NO_CAUSE)
        return;
    guess->field_causes[index] = impact_derive_cause(
        guess->impact, cause, format_string("reads %s, which may hold a result of that", field->name));
    if (field->is_static)
        impact_mark_methods(guess->impact, &field->readers, guess->field_causes[index]);
    else
        id_list_push(&guess->held_fields, index);
}

static void mark_own_stores(Guess *guess, uint32_t index, uint32_t cause) {
    const ClassGraph *graph = guess->impact->graph;
    const GraphMethod *method = &graph->methods[index];
    for (size_t i = 0; i < method->stores.count; i++)
        if (graph->fields[method->stores.ids[i]].is_static || !prepares_each_test(graph, method))
            mark_field(guess, method->stores.ids[i], cause);
}

static void mark_with_accessors(Guess *guess, uint32_t index, uint32_t cause) {
    const GraphMethod *methods = guess->impact->graph->methods;
    const IdList *callees = &methods[index].callees;
    mark_own_stores(guess, index, cause);
    for (size_t i = 0; i < callees->count; i++)
        if (methods[callees->ids[i]].flags & PRINT_TRANSPARENT)
            mark_own_stores(guess, callees->ids[i], cause);
}

/* A method that is called on the way may keep the value if it takes arguments or hands out a collection. */
static void mark_receiver(Guess *guess, uint32_t method, uint32_t cause) {
    Text descriptor = guess->impact->graph->methods[method].descriptor;
    if (!text_starts_with(descriptor, "()") || is_collection_getter(descriptor))
        mark_with_accessors(guess, method, cause);
}

static void mark_stores(Guess *guess, uint32_t method, uint32_t cause) {
    if (cause == NO_CAUSE || guess->way_causes[method] != NO_CAUSE)
        return;
    guess->way_causes[method] = cause;
    mark_with_accessors(guess, method, cause);
    const IdList *callees = &guess->impact->graph->methods[method].callees;
    for (size_t i = 0; i < callees->count; i++)
        mark_receiver(guess, callees->ids[i], cause);
}

static uint32_t cause_of(const Impact *impact, uint32_t method) {
    return cause_more_direct(impact->edit_causes[method], impact->method_causes[method]);
}

/* The class files on disk no longer show the stores that an edit removed. */
static void mark_former_stores(Guess *guess) {
    Impact *impact = guess->impact;
    const Changes *changes = &impact->comparison->changes;
    for (size_t i = 0; i < changes->count; i++) {
        Cursor details = changes->changes[i].old ? changes->changes[i].old->details : (Cursor){0};
        for (Fingerprint store; fingerprints_next(&details, &store) && store.kind == PRINT_STORE;) {
            uint32_t owner = graph_find_class(impact->graph, store.name);
            uint32_t field =
                owner == NOT_IN_GRAPH ? owner : graph_resolve_field(impact->graph, owner, store.descriptor);
            if (field != NOT_IN_GRAPH)
                mark_field(guess, field, impact->change_causes[i]);
        }
    }
}

/* Test code and initializers are in no tree, so all that an affected one ran counts as a caller. */
static void mark_stores_off_the_tree(Guess *guess) {
    const Impact *impact = guess->impact;
    for (size_t i = 0; i < impact->affected.count; i++) {
        const Actor *actor = &impact->actors->all[impact->affected.ids[i]];
        const Finding *finding = &impact->findings[impact->affected.ids[i]];
        IdSet methods = actor->kind == ACTOR_INITIALIZER ? actor->methods : actor->test_code;
        for (uint32_t j = 0; j < methods.count && !finding->inherited; j++)
            mark_stores(guess, methods.ids[j], finding->cause);
    }
    for (uint32_t method = 0; method < impact->graph->method_names.count; method++)
        if (text_is(impact->graph->methods[method].name, "<clinit>"))
            mark_stores(guess, method, cause_of(impact, method));
}

/* A marked method's result passes through its callers, which may keep it or hand it on. */
static void mark_stores_of_callers(Guess *guess) {
    const Impact *impact = guess->impact;
    const PathTable *contexts = &impact->recording->tree->contexts;
    const uint32_t *method_of = impact->actors->method_of;
    uint32_t *causes = NEW_ARRAY(uint32_t, contexts->count);
    for (uint32_t node = contexts->count; node-- > 1;) {
        const Node *at = &contexts->nodes[node];
        causes[node] = cause_more_direct(causes[node], cause_of(impact, method_of[at->method]));
        if (at->parent != ROOT_NODE)
            causes[at->parent] = cause_more_direct(causes[at->parent], causes[node]);
    }
    for (uint32_t node = 1; node < contexts->count; node++) {
        const Node *at = &contexts->nodes[node];
        if (causes[node] != NO_CAUSE)
            mark_stores(guess, method_of[at->method], causes[node]);
        else if (causes[at->parent] != NO_CAUSE)
            mark_receiver(guess, method_of[at->method], causes[at->parent]);
    }
    free(causes);
}

static bool ran_any(const Actor *actor, const IdList *methods) {
    for (size_t i = 0; i < methods->count; i++)
        if (id_set_has(actor->methods, methods->ids[i]))
            return true;
    return false;
}

/* An object that the actor made itself holds nothing from another test. It has one from elsewhere if it made
 * none, or if it read a static field that can hold one. */
static bool may_share_an_object(const ClassGraph *graph, const Actor *actor, uint32_t class_index) {
    bool shares = !ran_any(actor, &graph->classes[class_index].constructors);
    IdList related[] = {graph_supertypes(graph, class_index), graph_subtypes(graph, class_index)};
    for (IdList *types = related; types < related + 2; types++) {
        for (size_t i = 0; i < types->count && !shares; i++)
            shares = ran_any(actor, &graph->classes[types->ids[i]].shared_with);
        id_list_release(types);
    }
    return shares;
}

static void mark_readers_of_objects(Guess *guess) {
    Impact *impact = guess->impact;
    for (uint32_t i = 0; i < impact->actors->count; i++) {
        const Actor *actor = &impact->actors->all[i];
        for (size_t j = 0; j < guess->held_fields.count && impact->findings[i].cause == NO_CAUSE; j++) {
            const GraphField *field = &impact->graph->fields[guess->held_fields.ids[j]];
            if (ran_any(actor, &field->readers) && may_share_an_object(impact->graph, actor, field->owner))
                impact_mark_actor(impact, i, guess->field_causes[guess->held_fields.ids[j]]);
        }
    }
}

static void check_containers(Guess *guess) {
    Impact *impact = guess->impact;
    for (uint32_t i = 0; i < impact->graph->method_names.count; i++) {
        const GraphMethod *method = &impact->graph->methods[i];
        uint32_t cause = cause_more_direct(cause_of(impact, i), guess->way_causes[i]);
        if (cause != NO_CAUSE && (method->flags & PRINT_MANAGED))
            impact_run_jvms_with_class(
                impact, method->owner,
                format_string("%s, and %s depends on that as it sets up a container that tests may share",
                              impact->causes[cause].change, impact->graph->classes[method->owner].name));
    }
}

void guess_at_stores(Impact *impact) {
    Guess guess = {impact, NEW_ARRAY(uint32_t, impact->graph->field_names.count),
                   .way_causes = NEW_ARRAY(uint32_t, impact->graph->method_names.count)};
    mark_former_stores(&guess);
    mark_stores_of_callers(&guess);
    mark_stores_off_the_tree(&guess);
    impact_settle(impact);
    mark_readers_of_objects(&guess);
    check_containers(&guess);
    free(guess.field_causes);
    free(guess.way_causes);
    id_list_release(&guess.held_fields);
}
