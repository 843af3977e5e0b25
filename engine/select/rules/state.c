#include "select/rules/state.h"

#include "select/rules/readers.h"

enum { FEWEST_POOL_USERS = 8 };

bool state_is_pool(const Impact *impact, uint32_t subject) {
    const IdList *writers = &impact->actors->writers[subject];
    for (size_t i = 0; i < writers->count; i++) {
        const Actor *writer = &impact->actors->all[writers->ids[i]];
        if (writer->kind != ACTOR_INITIALIZER &&
            (actor_used(writer, USE_ASSIGNED, subject) || actor_used(writer, USE_MAY_HAVE_CHANGED, subject)))
            return false;
    }
    size_t soft = 0;
    for (size_t i = 0; i < writers->count; i++)
        soft += !actor_used(&impact->actors->all[writers->ids[i]], USE_CHANGED, subject);
    /* Each thread's first use makes its pool, which is a strong change. */
    return soft >= FEWEST_POOL_USERS && soft > writers->count / 2;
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
        return "reads the property";
    default:
        return "reads";
    }
}

void state_mark_readers(Impact *impact, uint32_t subject, Modules modules, uint32_t cause, const char *how) {
    const Subject *written = &impact->recording->subjects.all[subject];
    IdList views = state_views(impact, subject);
    for (size_t i = 0; i < views.count; i++) {
        /* What runs outside the tests runs before them, or reports on them. */
        IdList readers = impact->actors->readers[views.ids[i]];
        while (readers.count > 0 &&
               impact->actors->all[readers.ids[readers.count - 1]].kind == ACTOR_OUTSIDE &&
               written->kind != SUBJECT_FIELD)
            readers.count--;
        mark_actors(impact, &readers, subject_is_path(written) ? ALL_MODULES : modules, cause,
                    "%s %s, which %s", noun_of(written->kind), written->name, how);
    }
    id_list_release(&views);
}

uint32_t state_of_field(const Impact *impact, uint32_t field) {
    return subjects_find(&impact->recording->subjects, SUBJECT_FIELD,
                         text_of(impact->graph->fields[field].name));
}
