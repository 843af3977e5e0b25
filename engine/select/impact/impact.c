#include "select/impact/impact.h"

#include "support/memory.h"

#include <assert.h>
#include <stdlib.h>

/* Code that is left out shares state unseen, and so do containers whose start the agent does not know. */
static bool is_observed(const Jvm *jvm) {
    const char *class_path = jvm_property(jvm, "classpath");
    return jvm->time_only ||
           (jvm_observed(jvm, "shared") && !*jvm_property(jvm, "include") && !*jvm_property(jvm, "exclude") &&
            !strstr(class_path, "/quarkus-junit") && !strstr(class_path, "/arquillian-"));
}

static Usage *count_usages(const Actors *actors) {
    Usage *usages = NEW_ARRAY(Usage, actors->subject_count);
    for (uint32_t i = 0; i < actors->subject_count; i++)
        usages[i] = (Usage){(uint32_t)actors->readers[i].count, actors_count_soft_writers(actors, i)};
    return usages;
}

void impact_start(Impact *impact) {
    impact->is_observed = true;
    for (uint32_t i = 0; i < impact->recording->jvm_count; i++)
        impact->is_observed &= is_observed(&impact->recording->jvms[i]);
    const ClassGraph *graph = impact->graph;
    impact->usages = count_usages(impact->actors);
    impact->cause_count = 1;
    impact->change_causes = NEW_ARRAY(uint32_t, impact->comparison->changes.count);
    impact->edit_causes = NEW_ARRAY(uint32_t, graph->method_names.count);
    impact->method_causes = NEW_ARRAY(uint32_t, graph->method_names.count);
    impact->initializer_causes = NEW_ARRAY(uint32_t, graph->class_names.count);
    impact->subjects_followed = NEW_ARRAY(bool, impact->recording->subjects.count);
    impact->newly_read = NEW_ARRAY(bool, impact->recording->subjects.count);
    impact->newly_written = NEW_ARRAY(bool, impact->recording->subjects.count);
    impact->class_causes = NEW_ARRAY(uint32_t, graph->class_names.count);
    impact->subject_causes = NEW_ARRAY(uint32_t, impact->recording->subjects.count);
    impact->jvm_causes = NEW_ARRAY(uint32_t, impact->recording->jvm_count);
    impact->findings = NEW_ARRAY(Finding, impact->actors->count);
}

void impact_release(Impact *impact) {
    for (uint32_t i = 1; i < impact->cause_count; i++) {
        if (impact->causes[i].root == i)
            free(impact->causes[i].change);
        free(impact->causes[i].link);
    }
    void *arrays[] = {impact->causes,         impact->change_causes,      impact->edit_causes,
                      impact->method_causes,  impact->initializer_causes, impact->subjects_followed,
                      impact->newly_read,     impact->newly_written,      impact->class_causes,
                      impact->subject_causes, impact->jvm_causes,         impact->findings,
                      impact->usages};
    for (size_t i = 0; i < sizeof arrays / sizeof *arrays; i++)
        free(arrays[i]);
    name_table_release(&impact->changes);
    id_list_release(&impact->affected);
    id_list_release(&impact->default_setters);
    *impact = (Impact){0};
}

static uint32_t push_cause(Impact *impact, Cause cause) {
    assert(impact->rule);
    cause.rule = impact->rule;
    RESERVE(impact->causes, impact->cause_capacity, impact->cause_count + 1);
    impact->causes[impact->cause_count] = cause;
    return (uint32_t)impact->cause_count++;
}

uint32_t impact_add_cause(Impact *impact, char *why) {
    return push_cause(impact, (Cause){.change = why, .root = (uint32_t)impact->cause_count});
}

uint32_t impact_add_change(Impact *impact, char *change) {
    name_table_add(&impact->changes, text_of(change));
    return impact_add_cause(impact, change);
}

uint32_t impact_derive_cause(Impact *impact, uint32_t cause, char *link) {
    assert(cause != NO_CAUSE && cause < impact->cause_count);
    Cause derived = impact->causes[cause];
    derived.link = link;
    return push_cause(impact, derived);
}

uint32_t cause_more_direct(uint32_t a, uint32_t b) {
    return a == NO_CAUSE || (b != NO_CAUSE && b < a) ? b : a;
}

static bool mark(Impact *impact, uint32_t *slot, uint32_t cause) {
    assert(cause != NO_CAUSE);
    if (*slot != NO_CAUSE)
        return false;
    *slot = cause;
    impact->mark_count++;
    return true;
}

void impact_mark_methods(Impact *impact, const IdList *methods, uint32_t cause) {
    for (size_t i = 0; i < methods->count; i++)
        impact_mark_method(impact, methods->ids[i], cause);
}

/* No recording shows an accessor, so its callers stand for it. */
void impact_mark_method(Impact *impact, uint32_t method, uint32_t cause) {
    const GraphMethod *marked = &impact->graph->methods[method];
    if (mark(impact, &impact->method_causes[method], cause) && (marked->flags & PRINT_TRANSPARENT))
        impact_mark_methods(impact, &marked->callers, cause);
}

void impact_mark_actor(Impact *impact, uint32_t actor, uint32_t cause) {
    if (mark(impact, &impact->findings[actor].cause, cause))
        id_list_push(&impact->affected, actor);
}

void impact_mark_tests_of(Impact *impact, uint32_t class_index, uint32_t cause) {
    IdList types = graph_subtypes(impact->graph, class_index);
    for (size_t i = 0; i < types.count; i++)
        mark(impact, &impact->class_causes[types.ids[i]], cause);
    id_list_release(&types);
}

void impact_mark_class(Impact *impact, uint32_t class_index, uint32_t cause) {
    IdList types = graph_subtypes(impact->graph, class_index);
    for (size_t i = 0; i < types.count; i++) {
        const GraphClass *type = &impact->graph->classes[types.ids[i]];
        mark(impact, &impact->class_causes[types.ids[i]], cause);
        impact_mark_methods(impact, &type->methods, cause);
        impact_mark_methods(impact, &type->mentioned_by, cause);
    }
    id_list_release(&types);
}

void impact_run_jvms(Impact *impact, IdSet jvms, char *why) {
    uint32_t cause = impact_add_cause(impact, why);
    for (uint32_t i = 0; i < jvms.count; i++)
        mark(impact, &impact->jvm_causes[jvms.ids[i]], cause);
}

void impact_run_jvms_with_source(Impact *impact, const CodeSource *source, char *why) {
    const Recording *recording = impact->recording;
    uint32_t cause = impact_add_cause(impact, why);
    for (uint32_t i = 0; i < recording->jvm_count; i++)
        if (jvm_sees(recording, &recording->jvms[i], source))
            mark(impact, &impact->jvm_causes[i], cause);
}

/* A class that is gone is in no part any more, and may have been in any. */
void impact_run_jvms_with_class(Impact *impact, uint32_t class_index, char *why) {
    const IdList *parts = &impact->graph->classes[class_index].parts;
    for (size_t i = 0; i < (parts->count ? parts->count : impact->checkout->count); i++)
        impact_run_jvms_with_source(impact, impact->checkout->parts[parts->count ? parts->ids[i] : i].source,
                                    copy_string(why));
    free(why);
}

static uint32_t most_direct_of(const uint32_t *causes, IdSet ids) {
    uint32_t cause = NO_CAUSE;
    for (uint32_t i = 0; i < ids.count; i++)
        cause = cause_more_direct(cause, causes[ids.ids[i]]);
    return cause;
}

uint32_t impact_cause_in_jvms(const Impact *impact, const Actor *actor) {
    return most_direct_of(impact->jvm_causes, actor->jvms);
}

bool impact_makes_due(const Impact *impact, uint32_t test) {
    const Finding *finding = &impact->findings[test];
    return finding->cause != NO_CAUSE || finding->demand != NO_CAUSE ||
           impact_cause_in_jvms(impact, &impact->actors->all[test]) != NO_CAUSE;
}

static void settle_actor(Impact *impact, uint32_t index) {
    const Actor *actor = &impact->actors->all[index];
    if (impact->findings[index].cause != NO_CAUSE)
        return;
    uint32_t cause = most_direct_of(impact->method_causes, actor->methods);
    if (actor->kind <= ACTOR_CLASS && actor->type != NOT_IN_GRAPH)
        cause = cause_more_direct(cause, impact->class_causes[actor->type]);
    if (cause == NO_CAUSE && actor->around != NO_ACTOR) {
        cause = impact->findings[actor->around].cause;
        impact->findings[index].inherited = cause != NO_CAUSE;
    }
    if (cause != NO_CAUSE)
        impact_mark_actor(impact, index, cause);
}

/* Tests go last, and an outer class comes before those in it. */
void impact_settle(Impact *impact) {
    const Actors *actors = impact->actors;
    for (uint32_t i = 0; i < actors->count && impact->settled_count < impact->mark_count; i++)
        settle_actor(impact, (actors->first[ACTOR_CLASS] + i) % actors->count);
    impact->settled_count = impact->mark_count;
}

const char *impact_everything(const Impact *impact) {
    uint32_t cause = NO_CAUSE;
    for (uint32_t i = 0; i < impact->recording->jvm_count; i++) {
        if (impact->jvm_causes[i] == NO_CAUSE && !impact->recording->jvms[i].time_only)
            return NULL;
        cause = cause_more_direct(cause, impact->jvm_causes[i]);
    }
    return cause == NO_CAUSE ? NULL : impact->causes[cause].change;
}
