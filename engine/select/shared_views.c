#include "select/shared_views.h"

#include "select/rules/readers.h"
#include "select/rules/state.h"
#include "support/memory.h"

#include <stdlib.h>

static char *state_key(const Analysis *analysis, uint32_t index) {
    const Subject *subject = &analysis->evidence.recording->subjects.all[index];
    char *moved = subject_is_path(subject) ? checkout_path_of(&analysis->checkout, subject->name) : NULL;
    char *key =
        format_string("%u %u %s", analysis->evidence.group, subject->kind, moved ? moved : subject->name);
    free(moved);
    return key;
}

/* Every user of a class sets off its initializer, so what that leaves in the class's fields is its own. */
static bool writes_for_others(const Analysis *analysis, uint32_t actor, uint32_t subject) {
    const Actor *writer = &analysis->actors.all[actor];
    return writer->kind != ACTOR_OUTSIDE && !state_is_initialized_by(&analysis->impact, subject, writer) &&
           (actor_used(writer, USE_ASSIGNED, subject) || actor_used(writer, USE_CHANGED, subject));
}

static bool is_written(const Analysis *analysis, uint32_t subject) {
    const IdList *writers = &analysis->actors.writers[subject];
    for (size_t i = 0; i < writers->count; i++)
        if (writes_for_others(analysis, writers->ids[i], subject))
            return analysis->evidence.recording->subjects.all[subject].kind != SUBJECT_THREAD;
    return false;
}

static void list_states(SharedViews *shared) {
    NameTable written = {0}, self_filling = {0};
    for (const Analysis *at = shared->analyses; at < shared->analyses + shared->count; at++) {
        for (uint32_t i = 0; i < at->actors.subject_count; i++) {
            char *key = at->actors.writers[i].count > 0 ? state_key(at, i) : NULL;
            if (key && is_written(at, i))
                name_table_add(&written, text_of(key));
            if (key && (is_written(at, i) ? state_fills_itself : state_is_pool)(&at->impact, i))
                name_table_add(&self_filling, text_of(key));
            free(key);
        }
    }
    for (uint32_t i = 0; i < written.count; i++)
        if (name_table_find(&self_filling, text_of(name_table_name(&written, i))) == NAME_NOT_FOUND)
            name_table_add(&shared->states, text_of(name_table_name(&written, i)));
    name_table_release(&written);
    name_table_release(&self_filling);
}

static void add_views(SharedViews *shared, size_t index) {
    const Analysis *analysis = &shared->analyses[index];
    for (uint32_t subject = 0; subject < analysis->actors.subject_count; subject++) {
        char *key = state_key(analysis, subject);
        uint32_t state = name_table_find(&shared->states, text_of(key));
        free(key);
        if (state == NAME_NOT_FOUND)
            continue;
        View *view = &shared->views[state * shared->count + index];
        const IdList *readers = &analysis->actors.readers[subject],
                     *writers = &analysis->actors.writers[subject];
        view->subject = subject;
        for (size_t i = 0; i < readers->count; i++)
            if (!state_is_initialized_by(&analysis->impact, subject, &analysis->actors.all[readers->ids[i]]))
                id_list_push(&view->readers, readers->ids[i]);
        for (size_t i = 0; i < writers->count; i++)
            if (writes_for_others(analysis, writers->ids[i], subject))
                id_list_push(&view->writers, writers->ids[i]);
    }
}

SharedViews shared_views_make(Analysis *analyses, size_t count) {
    SharedViews shared = {.analyses = analyses, .count = count};
    list_states(&shared);
    shared.views = NEW_ARRAY(View, shared.states.count * count);
    for (size_t i = 0; i < count && shared.states.count > 0; i++)
        add_views(&shared, i);
    return shared;
}

void shared_views_release(SharedViews *shared) {
    for (size_t i = 0; i < shared->states.count * shared->count; i++) {
        id_list_release(&shared->views[i].readers);
        id_list_release(&shared->views[i].writers);
    }
    free(shared->views);
    name_table_release(&shared->states);
}
