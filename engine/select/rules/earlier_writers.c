/* A test may pass alone and fail after another. So a test that runs brings the last test before it that wrote
 * what it reads, and they keep their recorded order. Assumes that a write which came in one recorded run and
 * not in another fills a cache, which the reader can do itself. */

#include "select/rules/rules.h"
#include "select/rules/state.h"
#include "support/memory.h"

#include <stdlib.h>

typedef struct {
    Impact *impact;
    bool *runs; /* by actor */
    IdList pending;
} Search;

static void take(Search *search, uint32_t actor) {
    for (; actor != NO_ACTOR && !search->runs[actor]; actor = search->impact->actors->all[actor].around) {
        search->runs[actor] = true;
        id_list_push(&search->pending, actor);
    }
}

static bool writes(const IdSet used[USE_KIND_COUNT], uint32_t subject) {
    return id_set_has(used[USE_ASSIGNED], subject) || id_set_has(used[USE_CHANGED], subject);
}

static bool always_writes(const Actor *writer, uint32_t subject) {
    for (uint32_t i = 0; i < writer->execution_count; i++)
        if (!writer->executions[i].time_only && !writes(writer->executions[i].used, subject))
            return false;
    return writes(writer->used, subject);
}

static bool lies_in(const Actors *actors, uint32_t actor, uint32_t class_actor) {
    while (actor != NO_ACTOR && actor != class_actor)
        actor = actors->all[actor].around;
    return actor == class_actor;
}

/* A test that makes the actor run, if possible one that runs anyway; or NO_ACTOR. */
static uint32_t test_for(const Search *search, uint32_t actor) {
    const Actors *actors = search->impact->actors;
    uint32_t host = (uint32_t)(actor_host(actors, &actors->all[actor]) - actors->all), found = NO_ACTOR;
    if (actors->all[host].kind != ACTOR_CLASS)
        return actors->all[host].kind == ACTOR_TEST ? host : NO_ACTOR;
    for (uint32_t i = actors->first[ACTOR_CLASS]; i-- > 0;)
        if (lies_in(actors, i, host) && (found == NO_ACTOR || !search->runs[found]))
            found = i;
    return found;
}

static void keep_in_order(const Search *search, uint32_t actor) {
    uint32_t test = test_for(search, actor);
    if (test != NO_ACTOR)
        search->impact->findings[test].in_order = true;
}

static uint32_t last_writer_before(const Impact *impact, const Actor *reader, uint32_t subject) {
    const Actors *actors = impact->actors;
    uint32_t last = NO_ACTOR;
    for (size_t i = 0; i < actors->writers[subject].count; i++) {
        uint32_t index = actors->writers[subject].ids[i];
        const Actor *writer = &actors->all[index];
        if ((writer->modules & reader->modules) && actor_ran_before(actors, writer, reader) &&
            (last == NO_ACTOR || actor_ran_before(actors, &actors->all[last], writer)) &&
            always_writes(writer, subject))
            last = index;
    }
    return last;
}

/* A reader that runs an initializer's class sets it off itself. */
static bool is_at_hand(const Impact *impact, uint32_t writer, uint32_t reader) {
    const Actors *actors = impact->actors;
    const Actor *initializer = &actors->all[writer];
    if (initializer->kind != ACTOR_INITIALIZER)
        return lies_in(actors, reader, writer);
    return actor_ran_class(&actors->all[reader], impact->graph, initializer->type);
}

static void bring_writer(Search *search, uint32_t reader, uint32_t subject) {
    Impact *impact = search->impact;
    const Actor *all = impact->actors->all;
    const char *name = impact->recording->subjects.all[subject].name;
    uint32_t writer = last_writer_before(impact, &all[reader], subject);
    if (writer == NO_ACTOR || is_at_hand(impact, writer, reader) ||
        state_is_initialized_by(impact, subject, &all[writer]))
        return;
    uint32_t test = test_for(search, writer);
    if (test == NO_ACTOR)
        return;
    impact->findings[test].is_brought |= !search->runs[test];
    if (!search->runs[test])
        impact->findings[test].demand = impact_add_cause(
            impact, format_string("it writes %s before %s reads it", name, all[reader].name));
    take(search, test);
    keep_in_order(search, test);
    keep_in_order(search, reader);
}

/* For each subject that some test writes, those whose readers see that. */
static IdList *find_sources(const Impact *impact) {
    uint32_t count = impact->recording->subjects.count;
    IdList *sources = NEW_ARRAY(IdList, count);
    for (uint32_t i = 0; i < count; i++) {
        if (impact->actors->writers[i].count == 0 || state_fills_itself(impact, i))
            continue;
        IdList views = state_views(impact, i);
        for (size_t j = 0; j < views.count; j++)
            id_list_push(&sources[views.ids[j]], i);
        id_list_release(&views);
    }
    return sources;
}

static void bring_writers(Search *search, uint32_t reader, const IdList *sources, const IdList *newly_read) {
    Impact *impact = search->impact;
    IdSet read = impact->actors->all[reader].used[USE_READ];
    bool is_affected = impact->findings[reader].cause != NO_CAUSE;
    for (uint32_t i = 0; i < read.count; i++) {
        for (size_t j = 0; j < sources[read.ids[i]].count; j++)
            bring_writer(search, reader, sources[read.ids[i]].ids[j]);
        if (impact->newly_written[read.ids[i]])
            keep_in_order(search, reader);
    }
    for (size_t i = 0; i < newly_read->count && is_affected; i++)
        bring_writer(search, reader, newly_read->ids[i]);
}

static void accompany(Impact *impact, const bool *runs) {
    const Actors *actors = impact->actors;
    Search search = {impact, .runs = NEW_ARRAY(bool, actors->count)};
    IdList *sources = find_sources(impact), newly_read = {0};
    bool any_new_write = false;
    for (uint32_t i = 0; i < actors->subject_count; i++) {
        if (impact->newly_read[i] && sources[i].count > 0)
            id_list_push(&newly_read, i);
        any_new_write |=
            impact->newly_written[i] || (impact->subject_causes[i] != NO_CAUSE &&
                                         impact->recording->subjects.all[i].kind == SUBJECT_NETWORK_DEFAULT);
    }
    for (uint32_t i = 0; i < actors->first[ACTOR_CLASS]; i++) {
        Finding *finding = &impact->findings[i];
        if (runs[i])
            take(&search, i);
        /* Any of them may be the new writer. */
        finding->in_order |= any_new_write && runs[i] && finding->cause != NO_CAUSE;
    }
    while (search.pending.count > 0)
        bring_writers(&search, search.pending.ids[--search.pending.count], sources, &newly_read);
    for (uint32_t i = 0; i < actors->subject_count; i++)
        id_list_release(&sources[i]);
    id_list_release(&newly_read);
    id_list_release(&search.pending);
    free(sources);
    free(search.runs);
}

const Rule rule_earlier_writers = {"earlier-writer", .accompany = accompany};
