#include "select/rules/state.h"

#include "select/graph/linker.h"
#include "select/rules/readers.h"

enum { FEWEST_POOL_USERS = 8, FEWEST_CACHE_READERS = 100 };

bool state_is_pool(const Impact *impact, uint32_t subject) {
    const IdList *writers = &impact->actors->writers[subject];
    for (size_t i = 0; i < writers->count; i++) {
        const Actor *writer = &impact->actors->all[writers->ids[i]];
        if (writer->kind != ACTOR_INITIALIZER &&
            (actor_used(writer, USE_ASSIGNED, subject) || actor_used(writer, USE_MAY_HAVE_CHANGED, subject)))
            return false;
    }
    /* Each thread's first use makes its pool, which is a strong change. */
    return impact->usages[subject].soft_writers >= FEWEST_POOL_USERS &&
           actors_count_soft_writers(impact->actors, subject) > writers->count / 2;
}

bool state_was_left_by(const Impact *impact, uint32_t method, uint32_t subject) {
    const IdList *readers = &impact->actors->readers[subject];
    IdSet writers = {impact->actors->writers[subject].ids, (uint32_t)impact->actors->writers[subject].count};
    for (size_t i = 0; i < readers->count; i++)
        if (id_set_has(impact->actors->all[readers->ids[i]].methods, method) &&
            !id_set_has(writers, readers->ids[i]))
            return true;
    return false;
}

/* The methods that its writers ran and whose code shows the write. The caller releases the set. */
static IdSet visible_writers(const Impact *impact, uint32_t subject) {
    const IdList *writers = &impact->actors->writers[subject];
    uint32_t field = state_field(impact, subject);
    IdList found = {0};
    for (size_t i = 0; i < writers->count; i++) {
        const Actor *writer = &impact->actors->all[writers->ids[i]];
        for (uint32_t j = 0; j < writer->methods.count && writer->kind != ACTOR_INITIALIZER; j++)
            if (id_list_has(&effect_of(impact->effects, writer->methods.ids[j])->all.writes, field))
                id_list_push(&found, writer->methods.ids[j]);
    }
    IdSet methods = id_list_take_set(&found);
    id_list_release(&found);
    return methods;
}

bool state_fills_itself(const Impact *impact, uint32_t subject) {
    if (state_field(impact, subject) == NOT_IN_GRAPH)
        return false;
    if (state_is_pool(impact, subject))
        return true;
    const IdList *writers = &impact->actors->writers[subject];
    bool is_cache = impact->usages[subject].readers >= FEWEST_CACHE_READERS;
    for (size_t i = 0; i < writers->count && is_cache; i++) {
        const Actor *writer = &impact->actors->all[writers->ids[i]];
        is_cache = state_is_initialized_by(impact, subject, writer) ||
                   (writer->kind != ACTOR_INITIALIZER && !actor_used(writer, USE_ASSIGNED, subject) &&
                    !actor_used(writer, USE_MAY_HAVE_CHANGED, subject));
    }
    IdSet methods = is_cache ? visible_writers(impact, subject) : (IdSet){0};
    for (uint32_t i = 0; i < methods.count && is_cache; i++)
        is_cache = state_was_left_by(impact, methods.ids[i], subject);
    id_set_release(&methods);
    return is_cache;
}

static void push_all(IdList *list, const IdList *more) {
    for (size_t i = 0; i < more->count; i++)
        id_list_push(list, more->ids[i]);
}

/* An object may be reached through other references than the field, and then it fills itself in its own
 * methods. */
static void push_mutators(const Impact *impact, Text type, IdList *fillers) {
    ClassGraph *graph = impact->graph;
    uint32_t declared =
        type.length > 2 ? graph_link_class(graph, (Text){type.chars + 1, type.length - 2}) : NOT_IN_GRAPH;
    IdList types = declared != NOT_IN_GRAPH && graph->classes[declared].on_disk
                       ? graph_subtypes(graph, declared)
                       : (IdList){0};
    for (size_t i = 0; i < types.count; i++) {
        const IdList *methods = &graph->classes[types.ids[i]].methods;
        for (size_t j = 0; j < methods->count; j++)
            if (effects_changes_receiver(impact->effects, methods->ids[j]))
                id_list_push(fillers, methods->ids[j]);
    }
    id_list_release(&types);
}

IdSet state_fillers(const Impact *impact, uint32_t subject) {
    const GraphField *field = &impact->graph->fields[state_field(impact, subject)];
    IdList fillers = {0};
    push_all(&fillers, &field->readers);
    push_mutators(impact, field->descriptor, &fillers);
    /* A caller may hand a cache the value to keep. */
    IdSet writing = state_is_pool(impact, subject) ? (IdSet){0} : visible_writers(impact, subject);
    for (uint32_t i = 0; i < writing.count; i++) {
        id_list_push(&fillers, writing.ids[i]);
        push_all(&fillers, &impact->graph->methods[writing.ids[i]].callers);
    }
    IdSet methods = id_list_take_set(&fillers);
    id_set_release(&writing);
    id_list_release(&fillers);
    return methods;
}

IdList state_views(const Impact *impact, uint32_t subject) {
    const Subjects *subjects = &impact->recording->subjects;
    const Subject *written = &subjects->all[subject];
    IdList views = {0};
    bool all_properties = written->kind == SUBJECT_PROPERTY && strcmp(written->name, "*") == 0;
    for (uint32_t i = 0; all_properties && i < subjects->count; i++)
        if (subjects->all[i].kind == SUBJECT_PROPERTY && i != subject)
            id_list_push(&views, i);
    uint32_t at = subject;
    do {
        if (at == subject || (subject_is_path(written) && subject_is_path(&subjects->all[at])))
            id_list_push(&views, at);
        at = subjects->all[at].namesake;
    } while (at != subject);
    uint32_t whole = subjects_find(subjects, SUBJECT_PROPERTY, text_of("*"));
    if (written->kind == SUBJECT_PROPERTY && !all_properties && whole != NO_SUBJECT)
        id_list_push(&views, whole);
    return views;
}

static const char *noun_of(SubjectKind kind) {
    switch (kind) {
    case SUBJECT_INSTANCE:
        return "shares an instance of";
    case SUBJECT_THREAD:
        return "is served by the thread";
    case SUBJECT_PROPERTY:
    case SUBJECT_LIBRARY_PROPERTY:
        return "reads the property";
    case SUBJECT_NETWORK_DEFAULT:
        return "reads the JVM's default";
    default:
        return "reads";
    }
}

bool state_is_initialized_by(const Impact *impact, uint32_t subject, const Actor *actor) {
    uint32_t field = actor->kind == ACTOR_INITIALIZER ? state_field(impact, subject) : NOT_IN_GRAPH;
    return field != NOT_IN_GRAPH && impact->graph->fields[field].owner == actor->type;
}

void state_reach_libraries(Impact *impact, uint32_t subject, uint32_t cause) {
    if (impact->recording->subjects.all[subject].kind != SUBJECT_NETWORK_DEFAULT ||
        impact->subject_causes[subject] != NO_CAUSE)
        return;
    impact->subject_causes[subject] = cause;
    impact->mark_count++;
}

void state_mark_readers(Impact *impact, uint32_t subject, Modules modules, uint32_t cause, const char *how) {
    const Subject *written = &impact->recording->subjects.all[subject];
    IdList views = state_views(impact, subject);
    IdList readers = {0};
    for (size_t i = 0; i < views.count; i++) {
        const IdList *all = &impact->actors->readers[views.ids[i]];
        for (size_t j = 0; j < all->count; j++) {
            const Actor *reader = &impact->actors->all[all->ids[j]];
            /* Outside the tests, properties and files are read by what starts the tests or reports on them.
             */
            if (!state_is_initialized_by(impact, subject, reader) &&
                (reader->kind != ACTOR_OUTSIDE || written->kind == SUBJECT_FIELD))
                id_list_push(&readers, all->ids[j]);
        }
    }
    mark_actors(impact, &readers, subject_is_path(written) ? ALL_MODULES : modules, cause, "%s %s, which %s",
                noun_of(written->kind), written->name, how);
    state_reach_libraries(impact, subject, cause);
    id_list_release(&readers);
    id_list_release(&views);
}

uint32_t state_field(const Impact *impact, uint32_t subject) {
    const Subject *state = &impact->recording->subjects.all[subject];
    return state->kind == SUBJECT_FIELD ? name_table_find(&impact->graph->field_names, text_of(state->name))
                                        : NOT_IN_GRAPH;
}

uint32_t state_of_field(const Impact *impact, uint32_t field) {
    return subjects_find(&impact->recording->subjects, SUBJECT_FIELD,
                         text_of(impact->graph->fields[field].name));
}
