#include "select/exchange.h"

#include "select/rules/moved_work.h"
#include "select/rules/readers.h"
#include "select/rules/rules.h"
#include "select/rules/state.h"
#include "support/memory.h"

#include <stdlib.h>

/* A piece of state in one analysis. A file is several subjects if JVMs saw it differ. */
typedef struct {
    IdList readers, writers; /* actors */
    uint32_t subject;
} View;

typedef struct {
    Analysis *analyses;
    size_t count;
    NameTable states; /* all that some test wrote, and that fills itself nowhere */
    View *views;      /* by state, then by analysis */
    bool is_new;
} Exchange;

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

static void list_states(Exchange *exchange) {
    NameTable written = {0}, self_filling = {0};
    for (const Analysis *at = exchange->analyses; at < exchange->analyses + exchange->count; at++) {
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
            name_table_add(&exchange->states, text_of(name_table_name(&written, i)));
    name_table_release(&written);
    name_table_release(&self_filling);
}

static void add_views(Exchange *exchange, size_t index) {
    const Analysis *analysis = &exchange->analyses[index];
    for (uint32_t subject = 0; subject < analysis->actors.subject_count; subject++) {
        char *key = state_key(analysis, subject);
        uint32_t state = name_table_find(&exchange->states, text_of(key));
        free(key);
        if (state == NAME_NOT_FOUND)
            continue;
        View *view = &exchange->views[state * exchange->count + index];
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
static bool write_is_known(const Exchange *exchange, const View *views, size_t reading, const Actor *writer) {
    const Analysis *own = &exchange->analyses[reading];
    if (id_list_has(&views[reading].writers, counterpart(own, writer)) ||
        (views[reading].writers.count > 0 &&
         own->evidence.recording->subjects.all[views[reading].subject].kind == SUBJECT_LIBRARY_PROPERTY))
        return true;
    for (const Analysis *at = exchange->analyses; at <= own; at++) {
        uint32_t then = at->evidence.group == own->evidence.group ? counterpart(at, writer) : NO_ACTOR;
        if (then != NO_ACTOR && at->impact.findings[then].cause == NO_CAUSE)
            return true;
    }
    return false;
}

/* Whether the reader has ever run where the state was written. */
static bool read_is_known(const Exchange *exchange, const View *views, const Actor *reader) {
    for (size_t i = 0; i < exchange->count; i++)
        if (views[i].writers.count > 0 &&
            id_list_has(&views[i].readers, counterpart(&exchange->analyses[i], reader)))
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
    if (there->findings[test].demand == NO_CAUSE)
        there->findings[test].demand = impact_add_cause(
            there, format_string("it writes %s, which %s reads", state, here->actors->all[reader].name));
    there->findings[test].in_order = true;
    here->findings[analysis_test_for(reading, reader)].in_order = true;
}

static void meet(Exchange *exchange, const View *views, size_t reading, size_t writing) {
    Analysis *readers = &exchange->analyses[reading], *writers = &exchange->analyses[writing];
    bool has_one_writer = false;
    for (size_t i = 0; i < views[writing].writers.count; i++) {
        uint32_t writer = views[writing].writers.ids[i];
        if (analysis_test_for(writers, writer) == NO_ACTOR)
            continue;
        bool is_known = write_is_known(exchange, views, reading, &writers->actors.all[writer]);
        /* For a new reader any one writer shows whether it minds. */
        for (size_t j = 0; j < views[reading].readers.count && !(is_known && has_one_writer); j++) {
            uint32_t reader = views[reading].readers.ids[j];
            if ((is_known && read_is_known(exchange, views, &readers->actors.all[reader])) ||
                analysis_test_for(readers, reader) == NO_ACTOR)
                continue;
            exchange->is_new |= writers->impact.findings[writer].cause == NO_CAUSE;
            run_together(readers, reader, writers, writer, views[reading].subject);
        }
        has_one_writer |= is_known;
    }
}

static void share_state(Exchange *exchange) {
    for (size_t state = 0; state < exchange->states.count; state++) {
        const View *views = &exchange->views[state * exchange->count];
        for (size_t reading = 0; reading < exchange->count; reading++)
            for (size_t writing = 0; writing < exchange->count && views[reading].readers.count > 0; writing++)
                if (writing != reading)
                    meet(exchange, views, reading, writing);
    }
}

/* What two orders showed holds for the tests that have since run in one. */
static void share_moved_work(const Exchange *exchange) {
    Analysis *end = exchange->analyses + exchange->count;
    for (const Analysis *teacher = exchange->analyses; teacher < end; teacher++)
        for (Analysis *at = exchange->analyses; at < end && teacher->evidence.recording->run_count > 1; at++)
            if (at != teacher && at->evidence.group == teacher->evidence.group)
                moved_work_apply(&at->impact, &teacher->impact);
}

bool exchange_effects(Analysis *analyses, size_t count) {
    Exchange exchange = {.analyses = analyses, .count = count};
    if (count > 1)
        list_states(&exchange);
    exchange.views = NEW_ARRAY(View, exchange.states.count * count);
    for (size_t i = 0; i < count && exchange.states.count > 0; i++)
        add_views(&exchange, i);
    size_t *spread_at = NEW_ARRAY(size_t, count);
    for (size_t i = 0; i < count; i++) {
        rules_start(&analyses[i].impact);
        spread_at[i] = SIZE_MAX;
    }
    for (bool again = true; again;) {
        again = false;
        for (size_t i = 0; i < count; i++) {
            if (spread_at[i] != analyses[i].impact.mark_count) {
                rules_spread(&analyses[i].impact);
                again = true;
            }
            spread_at[i] = analyses[i].impact.mark_count;
        }
        if (again) {
            share_state(&exchange);
            share_moved_work(&exchange);
        }
    }
    for (size_t i = 0; i < exchange.states.count * count; i++) {
        id_list_release(&exchange.views[i].readers);
        id_list_release(&exchange.views[i].writers);
    }
    free(spread_at);
    free(exchange.views);
    name_table_release(&exchange.states);
    return exchange.is_new;
}
