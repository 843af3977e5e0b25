/* An initializer may write more than its own class's fields, as when a plug-in registers itself. If what set
 * it off is affected, it may no longer run, and so the later readers of its writes are affected. Assumes that
 * an unaffected test which used the class before a reader still does so before it. */

#include "select/rules/readers.h"
#include "select/rules/rules.h"
#include "select/rules/state.h"

static void add_unaffected_users(const Impact *impact, const Actor *initializer, IdList *users) {
    const Actors *actors = impact->actors;
    IdList fields = {0};
    for (uint32_t i = 0; i < actors->subject_count; i++)
        if (state_is_initialized_by(impact, i, initializer))
            id_list_push(&fields, i);
    IdSet own = id_list_take_set(&fields);
    for (uint32_t i = 0; i < actors->first[ACTOR_ONCE]; i++)
        if (impact->findings[i].cause == NO_CAUSE &&
            (id_set_count_common(actors->all[i].used[USE_READ], own) > 0 ||
             actor_ran_class(&actors->all[i], impact->graph, initializer->type)))
            id_list_push(users, i);
    id_set_release(&own);
    id_list_release(&fields);
}

/* Lists the unaffected tests and set-ups that would set the initializer off, also through other initializers.
 * Gives the cause for which the one that did may not, or NO_CAUSE. */
static uint32_t find_other_starters(const Impact *impact, const Actor *initializer, IdList *starters) {
    const Actors *actors = impact->actors;
    const Actor *host = actor_host(actors, initializer), *last = initializer;
    while (last != host && impact->findings[last->starter].cause == NO_CAUSE)
        last = &actors->all[last->starter];
    if (last == host)
        return NO_CAUSE;
    for (const Actor *at = initializer;; at = &actors->all[at->starter]) {
        add_unaffected_users(impact, at, starters);
        if (at == last)
            return impact->findings[last->starter].cause;
    }
}

static bool comes_after_any(const Actors *actors, const Actor *reader, const IdList *starters) {
    for (size_t i = 0; i < starters->count; i++) {
        const Actor *starter = &actors->all[starters->ids[i]];
        if (actor_ran_before(actors, starter, reader) && id_set_count_common(starter->jvms, reader->jvms) > 0)
            return true;
    }
    return false;
}

static void mark_readers(Impact *impact, const Actor *initializer, uint32_t subject) {
    const Actors *actors = impact->actors;
    IdList starters = {0}, exposed = {0}, views = state_views(impact, subject);
    uint32_t cause = find_other_starters(impact, initializer, &starters);
    for (size_t i = 0; i < views.count && cause != NO_CAUSE; i++) {
        const IdList *readers = &actors->readers[views.ids[i]];
        for (size_t j = 0; j < readers->count; j++) {
            const Actor *reader = &actors->all[readers->ids[j]];
            if (reader != initializer && reader->kind != ACTOR_OUTSIDE &&
                !state_is_initialized_by(impact, subject, reader) &&
                !actor_ran_before(actors, reader, initializer) && !comes_after_any(actors, reader, &starters))
                id_list_push(&exposed, readers->ids[j]);
        }
    }
    mark_actors(impact, &exposed, initializer->modules, cause,
                "reads %s, which the static initializer of %s may no longer have written",
                impact->recording->subjects.all[subject].name,
                impact->graph->classes[initializer->type].name);
    id_list_release(&views);
    id_list_release(&exposed);
    id_list_release(&starters);
}

static void spread(Impact *impact) {
    const Actors *actors = impact->actors;
    for (uint32_t i = actors->first[ACTOR_INITIALIZER]; i < actors->first[ACTOR_INITIALIZER + 1]; i++) {
        const Actor *initializer = &actors->all[i];
        for (int kind = USE_ASSIGNED; kind <= USE_CHANGED; kind++) {
            for (uint32_t j = 0; j < initializer->used[kind].count; j++) {
                uint32_t subject = initializer->used[kind].ids[j];
                if (!state_is_initialized_by(impact, subject, initializer) && !state_is_pool(impact, subject))
                    mark_readers(impact, initializer, subject);
            }
        }
    }
}

const Rule rule_lost_initializers = {"lost-initializer", .spread = spread};
