#include "select/exchange.h"

#include "select/rules/moved_work.h"
#include "select/rules/rules.h"
#include "select/rules/state.h"
#include "select/shared_defaults.h"
#include "select/shared_views.h"
#include "support/memory.h"
#include "support/parallel.h"

#include <stdlib.h>

/* The actor of that kind and name, or NO_ACTOR. */
static uint32_t counterpart(const Analysis *analysis, const Actor *actor) {
    const Recording *recording = analysis->evidence.recording;
    const Actors *actors = &analysis->actors;
    if (actor->kind <= ACTOR_ONCE) {
        const ScopeList *lists[] = {&recording->tests, &recording->classes, &recording->once};
        uint32_t found = name_table_find(&lists[actor->kind]->names, text_of(actor->name));
        return found == NAME_NOT_FOUND ? NO_ACTOR : actors->first[actor->kind] + found;
    }
    for (uint32_t i = actors->first[actor->kind]; i < actors->first[actor->kind + 1]; i++)
        if (strcmp(actors->all[i].name, actor->name) == 0)
            return i;
    return NO_ACTOR;
}

/* Whether the writer does what it did when the readers of analysis `reading` ran. If it wrote this in their
 * own recording, the rules there decide. Libraries set properties for whoever comes first. */
static bool write_is_known(const SharedViews *shared, const View *views, size_t reading,
                           const Actor *writer) {
    const Analysis *own = &shared->analyses[reading];
    if (id_list_has(&views[reading].writers, counterpart(own, writer)) ||
        (views[reading].writers.count > 0 &&
         own->evidence.recording->subjects.all[views[reading].subject].kind == SUBJECT_LIBRARY_PROPERTY))
        return true;
    for (const Analysis *at = shared->analyses; at <= own; at++) {
        uint32_t then = at->evidence.group == own->evidence.group ? counterpart(at, writer) : NO_ACTOR;
        if (then != NO_ACTOR && at->impact.findings[then].cause == NO_CAUSE)
            return true;
    }
    return false;
}

/* Whether the reader has ever run where the state was written. */
static bool read_is_known(const SharedViews *shared, const View *views, const Actor *reader) {
    for (size_t i = 0; i < shared->count; i++)
        if (views[i].writers.count > 0 &&
            id_list_has(&views[i].readers, counterpart(&shared->analyses[i], reader)))
            return true;
    return false;
}

static void run_together(Analysis *reading, uint32_t reader, Analysis *writing, uint32_t writer,
                         uint32_t subject) {
    Impact *here = &reading->impact, *there = &writing->impact;
    const char *state = here->recording->subjects.all[subject].name;
    uint32_t change = there->findings[writer].cause, test = analysis_test_for(writing, writer);
    here->rule = there->rule = change != NO_CAUSE ? "shared-state" : RULE_NEW_SHARING;
    if (here->findings[reader].cause == NO_CAUSE) {
        uint32_t root = impact_add_cause(
            here, change != NO_CAUSE ? copy_string(there->causes[change].change)
                                     : format_string("%s writes %s", there->actors->all[writer].name, state));
        char *link = change != NO_CAUSE ? format_string("reads %s, which may hold a result of that", state)
                                        : copy_string("reads it, and has not run with that write");
        impact_mark_actor(here, reader, impact_derive_cause(here, root, link));
    }
    state_reach_libraries(here, subject, here->findings[reader].cause);
    if (there->findings[test].demand == NO_CAUSE)
        there->findings[test].demand = impact_add_cause(
            there, format_string("it writes %s, which %s reads", state, here->actors->all[reader].name));
    there->findings[test].in_order = true;
    here->findings[analysis_test_for(reading, reader)].in_order = true;
}

/* Gives whether the sharing is new. */
static bool meet(const SharedViews *shared, const View *views, size_t reading, size_t writing) {
    Analysis *readers = &shared->analyses[reading], *writers = &shared->analyses[writing];
    bool has_one_writer = false, is_new = false;
    for (size_t i = 0; i < views[writing].writers.count; i++) {
        uint32_t writer = views[writing].writers.ids[i];
        if (analysis_test_for(writers, writer) == NO_ACTOR)
            continue;
        bool is_known = write_is_known(shared, views, reading, &writers->actors.all[writer]);
        /* For a new reader any one writer shows whether it minds. */
        for (size_t j = 0; j < views[reading].readers.count && !(is_known && has_one_writer); j++) {
            uint32_t reader = views[reading].readers.ids[j];
            if ((is_known && read_is_known(shared, views, &readers->actors.all[reader])) ||
                analysis_test_for(readers, reader) == NO_ACTOR)
                continue;
            is_new |= writers->impact.findings[writer].cause == NO_CAUSE;
            run_together(readers, reader, writers, writer, views[reading].subject);
        }
        has_one_writer |= is_known;
    }
    return is_new;
}

static bool share_state(const SharedViews *shared) {
    bool is_new = false;
    for (size_t state = 0; state < shared->states.count; state++) {
        const View *views = &shared->views[state * shared->count];
        for (size_t reading = 0; reading < shared->count; reading++)
            for (size_t writing = 0; writing < shared->count && views[reading].readers.count > 0; writing++)
                if (writing != reading)
                    is_new |= meet(shared, views, reading, writing);
    }
    return is_new;
}

/* What two orders showed holds for the tests that have since run in one. */
static void share_moved_work(Analysis *analyses, size_t count) {
    Analysis *end = analyses + count;
    for (const Analysis *teacher = analyses; teacher < end; teacher++)
        for (Analysis *at = analyses; at < end && teacher->evidence.recording->run_count > 1; at++)
            if (at != teacher && at->evidence.group == teacher->evidence.group)
                moved_work_apply(&at->impact, &teacher->impact);
}

typedef struct {
    Analysis *analyses;
    size_t *spread_at; /* by analysis: its count of marks when the rules last found no more */
} Spreading;

static void spread_if_marked(size_t index, void *context) {
    Spreading *spreading = context;
    Impact *impact = &spreading->analyses[index].impact;
    if (spreading->spread_at[index] != impact->mark_count)
        rules_spread(impact);
    spreading->spread_at[index] = impact->mark_count;
}

static bool has_new_marks(const Spreading *spreading, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (spreading->spread_at[i] != spreading->analyses[i].impact.mark_count)
            return true;
    return false;
}

bool exchange_effects(Analysis *analyses, size_t count) {
    Spreading spreading = {analyses, NEW_ARRAY(size_t, count)};
    shared_usages_raise(analyses, count);
    for (size_t i = 0; i < count; i++) {
        rules_start(&analyses[i].impact);
        spreading.spread_at[i] = SIZE_MAX;
    }
    /* The views ask for the effects of methods, which are worked out once, and must know of the edits. */
    SharedViews shared = count > 1 ? shared_views_make(analyses, count) : (SharedViews){0};
    bool is_new = shared_defaults_find_left(analyses, count);
    while (has_new_marks(&spreading, count)) {
        parallel_for(count, spread_if_marked, &spreading);
        is_new |= share_state(&shared);
        share_moved_work(analyses, count);
        shared_defaults_spread(analyses, count);
    }
    free(spreading.spread_at);
    shared_views_release(&shared);
    return is_new;
}
