/* Whatever inspected a class's methods, fields, constructors or annotations is affected when those change,
 * there or in a supertype; so is whatever looked for a class by its name. Assumes that what a test framework
 * learns from a test class is left to the rule test-class. */

#include "model/suite.h"
#include "select/rules/readers.h"
#include "select/rules/rules.h"

#define VIEW(kind) (1U << (kind))
static const uint32_t ALL_VIEWS = VIEW(SUBJECT_CLASS_METHODS) | VIEW(SUBJECT_CLASS_FIELDS) |
                                  VIEW(SUBJECT_CLASS_CONSTRUCTORS) | VIEW(SUBJECT_CLASS_ANNOTATIONS) |
                                  VIEW(SUBJECT_CLASS_NAME);

/* Lambda bodies come and go with any edit, and libraries pass over them. */
static uint32_t views_of(const Change *change) {
    if (change->print.kind == PRINT_CLASS)
        return change->kind == CHANGE_CONTENTS ? VIEW(SUBJECT_CLASS_FIELDS) : ALL_VIEWS;
    if (change->kind == CHANGE_CONTENTS ||
        (change->print.flags & (ACC_SYNTHETIC | ACC_PRIVATE)) == (ACC_SYNTHETIC | ACC_PRIVATE))
        return 0;
    return VIEW(change->print.kind == PRINT_FIELD       ? SUBJECT_CLASS_FIELDS
                : text_is(change->print.name, "<init>") ? SUBJECT_CLASS_CONSTRUCTORS
                                                        : SUBJECT_CLASS_METHODS);
}

static bool serves_tests(const ClassGraph *graph, uint32_t class_index) {
    bool found = false;
    IdList heirs = graph_subtypes(graph, class_index);
    for (size_t i = 0; i < heirs.count && !found; i++)
        found = graph_has_tests(graph, heirs.ids[i]) || graph->classes[heirs.ids[i]].ran_tests;
    id_list_release(&heirs);
    return found;
}

/* A read does not say who made it, so it is the framework's unless the actor's own code reflects. */
static void mark_own_readers(Impact *impact, uint32_t subject, uint32_t cause) {
    const IdList *all = &impact->actors->readers[subject];
    IdList own = {0};
    for (size_t i = 0; i < all->count; i++)
        if (actor_did(&impact->actors->all[all->ids[i]], impact->graph, DOES_REFLECT))
            id_list_push(&own, all->ids[i]);
    mark_actors(impact, &own, ALL_MODULES, cause, "reflected on %s",
                impact->recording->subjects.all[subject].name);
    id_list_release(&own);
}

static void mark_views(Impact *impact, uint32_t class_index, uint32_t views, uint32_t cause) {
    for (SubjectKind kind = SUBJECT_CLASS_METHODS; kind <= SUBJECT_CLASS_NAME; kind++) {
        uint32_t subject = subjects_find(&impact->recording->subjects, kind,
                                         text_of(impact->graph->classes[class_index].name));
        if (!(views & VIEW(kind)) || subject == NO_SUBJECT)
            continue;
        if (read_only_by(impact, subject, site_is_runners) && serves_tests(impact->graph, class_index))
            mark_own_readers(impact, subject, cause);
        else
            mark_input(impact, subject, ALL_MODULES, cause);
    }
}

static void on_change(Impact *impact, const Change *change, uint32_t cause) {
    uint32_t views = change->class_name.length > 0 ? views_of(change) : 0;
    if (views == 0)
        return;
    const ClassGraph *graph = impact->graph;
    uint32_t owner = change_class(impact, change);
    /* The JDK parses an annotation type once, for all that it stands on. */
    bool is_annotation = graph->classes[owner].flags & ACC_ANNOTATION;
    IdList types = is_annotation ? graph_holders(graph, owner) : graph_subtypes(graph, owner);
    for (size_t i = 0; i < types.count; i++)
        mark_views(impact, types.ids[i], is_annotation ? ALL_VIEWS : views, cause);
    id_list_release(&types);
    uint32_t outer = graph_find_class(graph, outer_class_of(change->class_name));
    if (views == ALL_VIEWS && outer != NOT_IN_GRAPH && change_shows_to_scanner(impact, change))
        mark_views(impact, outer, VIEW(SUBJECT_CLASS_ANNOTATIONS), cause);
}

const Rule rule_reflection = {"reflection", .on_change = on_change};
