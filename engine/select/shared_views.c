#include "select/shared_views.h"

#include "select/rules/readers.h"
#include "select/rules/state.h"
#include "support/memory.h"
#include "support/parallel.h"

#include <stdlib.h>
#include <sys/param.h>

static char *state_key(const Analysis *analysis, uint32_t index) {
    const Subject *subject = &analysis->evidence.recording->subjects.all[index];
    char *moved = subject_is_path(subject) ? checkout_path_of(&analysis->checkout, subject->name) : NULL;
    char *key =
        format_string("%u %u %s", analysis->evidence.group, subject->kind, moved ? moved : subject->name);
    free(moved);
    return key;
}

void shared_usages_raise(Analysis *analyses, size_t count) {
    NameTable states = {0};
    Usage *most = NULL;
    size_t capacity = 0;
    /* The first round finds the most, and the second hands it to the earlier analyses too. */
    for (size_t turn = 0; turn < 2 * count; turn++) {
        Analysis *analysis = &analyses[turn % count];
        for (uint32_t i = 0; i < analysis->actors.subject_count; i++) {
            if (analysis->evidence.recording->subjects.all[i].kind != SUBJECT_FIELD)
                continue;
            char *key = state_key(analysis, i);
            uint32_t next = states.count, state = name_table_add(&states, text_of(key));
            RESERVE(most, capacity, (size_t)state + 1);
            Usage *own = &analysis->impact.usages[i], seen = state == next ? *own : most[state];
            *own = most[state] =
                (Usage){MAX(own->readers, seen.readers), MAX(own->soft_writers, seen.soft_writers)};
            free(key);
        }
    }
    free(most);
    name_table_release(&states);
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

/* The keys of the states that one analysis has seen written, and of those that it has seen fill themselves.
 */
typedef struct {
    const Analysis *analysis;
    NameTable written, self_filling;
} Census;

static void take_census(size_t index, void *censuses) {
    Census *census = (Census *)censuses + index;
    const Analysis *analysis = census->analysis;
    for (uint32_t i = 0; i < analysis->actors.subject_count; i++) {
        char *key = analysis->actors.writers[i].count > 0 ? state_key(analysis, i) : NULL;
        if (key && is_written(analysis, i))
            name_table_add(&census->written, text_of(key));
        if (key && (is_written(analysis, i) ? state_fills_itself : state_is_pool)(&analysis->impact, i))
            name_table_add(&census->self_filling, text_of(key));
        free(key);
    }
}

static bool fills_itself(const Census *censuses, size_t count, Text key) {
    for (size_t i = 0; i < count; i++)
        if (name_table_find(&censuses[i].self_filling, key) != NAME_NOT_FOUND)
            return true;
    return false;
}

static void list_states(SharedViews *shared) {
    Census *censuses = NEW_ARRAY(Census, shared->count), *end = censuses + shared->count;
    for (size_t i = 0; i < shared->count; i++)
        censuses[i].analysis = &shared->analyses[i];
    parallel_for(shared->count, take_census, censuses);
    for (const Census *at = censuses; at < end; at++) {
        for (uint32_t i = 0; i < at->written.count; i++) {
            Text key = text_of(name_table_name(&at->written, i));
            if (!fills_itself(censuses, shared->count, key))
                name_table_add(&shared->states, key);
        }
    }
    for (Census *at = censuses; at < end; at++) {
        name_table_release(&at->written);
        name_table_release(&at->self_filling);
    }
    free(censuses);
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
