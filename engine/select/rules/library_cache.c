/* A library that read a file or inspected a class may have kept the result, and then later tests show no
 * read. So all that calls the library is affected: for a class, if it can also get hold of that class. A file
 * that a library read of its own accord is configuration, for the container or else for the whole JVM.
 * Assumes that a cache is reached through the package that was called or the one that read, and that test
 * frameworks keep nothing. */

#include "select/rules/readers.h"
#include "select/rules/rules.h"
#include "support/memory.h"

#include <stdlib.h>

/* The start of the names of the classes that share caches with this one. */
static Text family_of(const char *class_name) {
    static const char *const mixed[] = {"java.io.", "java.lang.", "java.net.", "java.nio.file.",
                                        "java.util."};
    Text name = text_of(class_name);
    const char *dot = text_find_last(name, '.');
    Text package = {class_name, dot ? (size_t)(dot - class_name) + 1 : name.length};
    if (text_starts_with(name, "java.io.Object"))
        return text_of("java.io.Object");
    for (size_t i = 0; i < sizeof mixed / sizeof *mixed; i++)
        if (text_is(package, mixed[i]))
            return (Text){class_name, strcspn(class_name, "$")};
    return package;
}

static void flag_all(bool *flags, const IdList *ids) {
    for (size_t i = 0; i < ids->count; i++)
        flags[ids->ids[i]] = true;
}

static void flag_callers(const ClassGraph *graph, Text family, bool *methods) {
    for (uint32_t i = 0; i < graph->class_names.count && family.length > 0; i++)
        if (!graph->classes[i].on_disk && strncmp(graph->classes[i].name, family.chars, family.length) == 0)
            flag_all(methods, &graph->classes[i].mentioned_by);
}

static bool ran_any(const Actor *actor, const bool *methods) {
    for (uint32_t i = 0; i < actor->methods.count; i++)
        if (methods[actor->methods.ids[i]])
            return true;
    return false;
}

/* Whoever holds an object may leave it for others: in state, in its class's fields, or for what it sets up.
 */
static bool pass_on(const Impact *impact, bool *holds) {
    const Actors *actors = impact->actors;
    const Subjects *subjects = &impact->recording->subjects;
    bool *classes = NEW_ARRAY(bool, impact->graph->class_names.count),
         *full = NEW_ARRAY(bool, subjects->count), grew = false;
    for (uint32_t i = actors->first[ACTOR_INITIALIZER]; i < actors->first[ACTOR_INITIALIZER + 1]; i++)
        classes[actors->all[i].type] |= holds[i];
    for (uint32_t i = 0; i < subjects->count; i++) {
        uint32_t field = subjects->all[i].kind == SUBJECT_FIELD
                             ? name_table_find(&impact->graph->field_names, text_of(subjects->all[i].name))
                             : NOT_IN_GRAPH;
        full[i] = field != NOT_IN_GRAPH && classes[impact->graph->fields[field].owner];
        for (size_t j = 0; j < actors->writers[i].count; j++)
            full[i] |= holds[actors->writers[i].ids[j]];
    }
    for (uint32_t i = 0; i < actors->count; i++) {
        const Actor *actor = &actors->all[i];
        bool gets = actor->around != NO_ACTOR && holds[actor->around];
        for (uint32_t j = 0; j < actor->used[USE_READ].count; j++)
            gets |= full[actor->used[USE_READ].ids[j]];
        for (uint32_t j = 0; j < actor->used[USE_NEEDED].count; j++)
            gets |= holds[actors->first[ACTOR_ONCE] + actor->used[USE_NEEDED].ids[j]];
        grew |= gets && !holds[i];
        holds[i] |= gets;
    }
    free(classes);
    free(full);
    return grew;
}

/* By actor: whether it can get hold of the class or of an instance. The caller frees it. */
static bool *find_holders(const Impact *impact, uint32_t class_index) {
    const ClassGraph *graph = impact->graph;
    bool *methods = NEW_ARRAY(bool, graph->method_names.count),
         *holds = NEW_ARRAY(bool, impact->actors->count);
    IdList types = graph_holders(graph, class_index);
    for (size_t i = 0; i < types.count; i++) {
        flag_all(methods, &graph->classes[types.ids[i]].methods);
        flag_all(methods, &graph->classes[types.ids[i]].mentioned_by);
    }
    for (uint32_t i = 0; i < impact->actors->count; i++)
        holds[i] = ran_any(&impact->actors->all[i], methods);
    while (pass_on(impact, holds))
        ;
    id_list_release(&types);
    free(methods);
    return holds;
}

/* Such as com.tngtech.archunit. for any class of that library. */
static Text library_of(const char *class_name) {
    size_t length = 0;
    for (int dots = 0; class_name[length] && dots < 3; length++)
        dots += class_name[length] == '.';
    return (Text){class_name, length};
}

static bool is_in_container(const Actors *actors, const Actor *actor) {
    for (actor = actor_host(actors, actor);; actor = &actors->all[actor->around]) {
        if (actor->kind == ACTOR_ONCE || actor->used[USE_NEEDED].count > 0)
            return true;
        if (actor->around == NO_ACTOR)
            return false;
    }
}

/* What a library reads outside every test, it reads for all of them. */
static void run_jvms_of_readers(Impact *impact, const Site *site, uint32_t cause, bool is_configuration) {
    const IdList *readers = &impact->actors->readers[site->subject];
    for (size_t i = 0; i < readers->count; i++) {
        const Actor *reader = &impact->actors->all[readers->ids[i]];
        if ((reader->kind == ACTOR_OUTSIDE ||
             (is_configuration && !is_in_container(impact->actors, reader))) &&
            impact_cause_in_jvms(impact, reader) == NO_CAUSE)
            impact_run_jvms(impact, reader->jvms,
                            format_string("%s, and %s read it for the whole JVM",
                                          impact->causes[cause].change, site->reader));
    }
}

typedef struct {
    bool *callers; /* by method */
    bool anyone;   /* a library acted unasked, so it may serve any actor */
    Modules modules;
    const char *reader;
} Audience;

static void add_site(Impact *impact, const Site *site, uint32_t cause, Audience *audience) {
    const Subject *subject = &impact->recording->subjects.all[site->subject];
    uint32_t method = site->method == NO_METHOD ? NOT_IN_GRAPH : impact->actors->method_of[site->method];
    flag_callers(impact->graph, family_of(site->entry), audience->callers);
    flag_callers(impact->graph, family_of(site->reader), audience->callers);
    audience->reader = site->reader;
    bool was_called = method != NOT_IN_GRAPH && audience->callers[method];
    if (method != NOT_IN_GRAPH)
        audience->callers[method] = true;
    if (was_called)
        return;
    bool is_of_class = subject_is_of_class(subject->kind);
    /* A default is set by code, whatever kind of change affects that code. */
    bool is_of_code = impact->causes[cause].is_of_code || subject->kind == SUBJECT_NETWORK_DEFAULT;
    audience->anyone |= is_of_class;
    if (is_of_code && !is_of_class)
        flag_callers(impact->graph, library_of(site->reader), audience->callers);
    run_jvms_of_readers(impact, site, cause, !is_of_class && !is_of_code);
}

/* Then the library has kept that there is no such class, which nothing can hold. */
static bool is_new(const Impact *impact, const char *class_name) {
    const Changes *changes = &impact->comparison->changes;
    for (const Change *change = changes->changes; change < changes->changes + changes->count; change++)
        if (change->kind == CHANGE_ADDED && change->print.kind == PRINT_CLASS &&
            text_is(change->class_name, class_name))
            return true;
    return false;
}

static void mark_audience(Impact *impact, uint32_t subject, uint32_t cause, const Audience *audience) {
    const Subject *input = &impact->recording->subjects.all[subject];
    uint32_t type = subject_is_of_class(input->kind) ? graph_find_class(impact->graph, text_of(input->name))
                                                     : NOT_IN_GRAPH;
    bool *holds = type == NOT_IN_GRAPH || is_new(impact, input->name) ? NULL : find_holders(impact, type);
    IdList served = {0};
    for (uint32_t i = 0; i < impact->actors->first[ACTOR_OUTSIDE]; i++)
        if ((!holds || holds[i]) &&
            ((holds && audience->anyone) || ran_any(&impact->actors->all[i], audience->callers)))
            id_list_push(&served, i);
    mark_actors(impact, &served, audience->modules, cause, "may be served what %s has kept of it",
                audience->reader);
    id_list_release(&served);
    free(holds);
}

static void spread(Impact *impact) {
    const Actors *actors = impact->actors;
    for (uint32_t i = 0; i < impact->recording->subjects.count; i++) {
        uint32_t cause = impact->subject_causes[i];
        if (cause == NO_CAUSE || impact->subjects_followed[i])
            continue;
        impact->subjects_followed[i] = true;
        Audience audience = {.callers = NEW_ARRAY(bool, impact->graph->method_names.count)};
        for (size_t j = 0; j < actors->readers[i].count; j++)
            audience.modules |= actors->all[actors->readers[i].ids[j]].modules;
        for (size_t j = 0; j < actors->sites[i].count; j++) {
            const Site *site = &impact->recording->subjects.sites[actors->sites[i].ids[j]];
            if (!site_is_runners(site))
                add_site(impact, site, cause, &audience);
        }
        if (audience.reader)
            mark_audience(impact, i, cause, &audience);
        free(audience.callers);
    }
}

const Rule rule_library_cache = {"library-cache", .spread = spread};
