/* A static initializer runs once, for whoever comes first. If it is affected, it may leave other values or
 * throw, so all that uses the class or a subclass is affected. Assumes that a class is used by running its
 * code, reading or assigning its fields, or reflecting on it. */

#include "select/rules/readers.h"
#include "select/rules/rules.h"
#include "support/memory.h"

#include <stdlib.h>

static uint32_t class_of_subject(const ClassGraph *graph, const Subject *subject) {
    Text name = text_of(subject->name);
    const char *dot = text_find_last(name, '.');
    if (subject->kind == SUBJECT_FIELD && dot)
        return graph_find_class(graph, (Text){name.chars, (size_t)(dot - name.chars)});
    /* To look at methods or annotations initializes nothing, and to call a method runs its code. */
    bool may_initialize = subject->kind == SUBJECT_CLASS_FIELDS ||
                          subject->kind == SUBJECT_CLASS_CONSTRUCTORS || subject->kind == SUBJECT_CLASS_NAME;
    return may_initialize ? graph_find_class(graph, name) : NOT_IN_GRAPH;
}

static void mark_users_of_subjects(Impact *impact, const uint32_t *causes) {
    const Subjects *subjects = &impact->recording->subjects;
    for (uint32_t i = 0; i < subjects->count; i++) {
        uint32_t type = class_of_subject(impact->graph, &subjects->all[i]);
        if (type == NOT_IN_GRAPH || causes[type] == NO_CAUSE)
            continue;
        if (subjects->all[i].kind != SUBJECT_FIELD) {
            mark_input(impact, i, ALL_MODULES, causes[type]);
            continue;
        }
        const IdList *readers = &impact->actors->readers[i], *writers = &impact->actors->writers[i];
        for (size_t j = 0; j < readers->count; j++)
            impact_mark_actor(impact, readers->ids[j], causes[type]);
        /* Any other writer came to the field's object by another way. */
        for (size_t j = 0; j < writers->count; j++)
            if (actor_used(&impact->actors->all[writers->ids[j]], USE_ASSIGNED, i))
                impact_mark_actor(impact, writers->ids[j], causes[type]);
    }
}

/* Fills in `causes` for the classes that are newly found. */
static void mark_class(Impact *impact, uint32_t type, uint32_t cause, uint32_t *causes) {
    if (impact->initializer_causes[type] != NO_CAUSE)
        return;
    cause = impact_derive_cause(impact, cause,
                                format_string("uses %s, whose static initializer depends on that",
                                              impact->graph->classes[type].name));
    impact_mark_tests_of(impact, type, cause);
    IdList heirs = graph_subtypes(impact->graph, type);
    for (size_t i = 0; i < heirs.count; i++) {
        if (impact->initializer_causes[heirs.ids[i]] == NO_CAUSE)
            impact->initializer_causes[heirs.ids[i]] = causes[heirs.ids[i]] = cause;
        impact_mark_methods(impact, &impact->graph->classes[heirs.ids[i]].methods, cause);
    }
    id_list_release(&heirs);
}

static void spread(Impact *impact) {
    const Actors *actors = impact->actors;
    ClassGraph *graph = impact->graph;
    uint32_t *causes = NEW_ARRAY(uint32_t, graph->class_names.count);
    for (uint32_t i = actors->first[ACTOR_INITIALIZER]; i < actors->first[ACTOR_INITIALIZER + 1]; i++) {
        if (impact->findings[i].cause == NO_CAUSE)
            continue;
        mark_class(impact, actors->all[i].type, impact->findings[i].cause, causes);
        if (actors->all[i].starter != NO_ACTOR)
            impact_mark_actor(impact, actors->all[i].starter,
                              impact->initializer_causes[actors->all[i].type]);
    }
    /* One that is new has no record. */
    for (uint32_t i = 0; i < graph->method_names.count; i++)
        if (impact->edit_causes[i] != NO_CAUSE && text_is(graph->methods[i].name, "<clinit>"))
            mark_class(impact, graph->methods[i].owner, impact->edit_causes[i], causes);
    mark_users_of_subjects(impact, causes);
    free(causes);
}

const Rule rule_initializers = {"initializer", .spread = spread};
