#include "record/open_scopes.h"

#include "base/clock.h"
#include "base/hash.h"
#include "record/scope_writer.h"

#include <assert.h>

Scope *enclosing_class(Recorder *recorder, uint32_t id) {
    Scope *scope = find_scope(recorder, id);
    while (scope && scope->kind != SCOPE_CLASS)
        scope = find_scope(recorder, scope->parent);
    return scope;
}

void pause_clock(Scope *scope) {
    if (scope && scope->pauses++ == 0)
        scope->cost_ns += clock_monotonic_ns() - scope->running_since;
}

void resume_clock(Scope *scope) {
    if (scope && scope->pauses > 0 && --scope->pauses == 0)
        scope->running_since = clock_monotonic_ns();
}

/* Rows of one test that run side by side are one owner. */
void choose_shared_scope(Recorder *recorder) {
    const Scope *owner = NULL;
    for (const Scope *scope = recorder->open; scope; scope = scope->next) {
        if (!may_own_threads(scope))
            continue;
        if (owner && owner->name_hash != scope->name_hash) {
            recorder->shared_scope = ++recorder->last_scope;
            return;
        }
        owner = scope;
    }
    recorder->shared_scope = owner ? owner->id : recorder->outside.id;
}

static void forget_uses(Scope *scope) {
    for (UseKind kind = 0; kind < USE_KIND_COUNT; kind++)
        id_marks_truncate(&scope->used[kind], 0);
}

static bool used_anything(const Scope *scope) {
    for (UseKind kind = 0; kind < USE_KIND_COUNT; kind++)
        if (scope->used[kind].count > 0)
            return true;
    return false;
}

/* It goes on under a new id, since the probe's cache remembers what the old one has seen. */
void write_outside(Recorder *recorder) {
    Scope *outside = &recorder->outside;
    if (!used_anything(outside))
        return;
    write_begin(
        &recorder->journal.pending,
        &(BeginRecord){.scope = outside->id, .kind = SCOPE_OUTSIDE, .start_unix_ns = clock_unix_ns()});
    write_scope_end(recorder, outside, 0);
    forget_uses(outside);
    outside->id = ++recorder->last_scope;
}

Scope *new_scope(Recorder *recorder, uint32_t parent) {
    Scope *scope = recorder->spare;
    if (scope)
        recorder->spare = scope->next;
    else if (!(scope = allowance_grow(&recorder->allowance, NULL, 0, sizeof *scope, FOR_BOOKKEEPING)))
        return NULL;
    Scope fresh = {.next = recorder->open, .id = ++recorder->last_scope, .parent = parent, .pauses = 1};
    memcpy(fresh.used, scope->used, sizeof fresh.used);
    *scope = fresh;
    pause_clock(find_scope(recorder, parent));
    return recorder->open = scope;
}

/* A test class's own initializer is part of its set-up: only its tests pay for it. */
static void end_initializer(Recorder *recorder, Scope *scope) {
    const Method *method = method_table_get(&recorder->methods, scope->initializer);
    if (method->is_gap)
        scope->flags |= SCOPE_REACHED_GAP;
    Scope *owner = enclosing_class(recorder, scope->parent);
    if (owner && owner->name_hash == hash_text(method->record.class_name, 0)) {
        owner->cost_ns += scope->cost_ns;
        scope->cost_ns = 0;
    }
    /* What the initializer ran is now unknown, so nothing that is running is whole either. */
    for (Scope *other = recorder->open; other; other = other->next)
        other->flags |= scope->flags & SCOPE_HIT_MEMORY_CAP;
    write_initializer_end(recorder, scope);
}

/* The kernel counts for the thread, so the wait is shared out as the time is. */
static void end_test_or_class(Recorder *recorder, Scope *scope, Scope *parent) {
    int64_t elapsed = clock_monotonic_ns() - scope->opened_at;
    int64_t waited = run_queue_waited_since(&recorder->run_queue, scope->run_queue);
    if (parent) {
        assert(parent->open_children > 0);
        parent->open_children--;
        if (parent->run_queue.thread == scope->run_queue.thread) {
            parent->children_elapsed_ns += elapsed;
            parent->children_waited_ns += waited;
        }
    }
    elapsed -= scope->children_elapsed_ns;
    waited -= scope->children_waited_ns;
    double share = waited < elapsed ? (double)waited / (double)elapsed : 1;
    write_scope_end(recorder, scope, waited > 0 ? (int64_t)(share * (double)scope->cost_ns) : 0);
}

void close_scope(Recorder *recorder, Scope *scope) {
    Scope **link = &recorder->open;
    while (*link != scope)
        link = &(*link)->next;
    pause_clock(scope);
    *link = scope->next;
    Scope *parent = find_scope(recorder, scope->parent);
    if (scope->initializer) {
        end_initializer(recorder, scope);
    } else {
        end_test_or_class(recorder, scope, parent);
        choose_shared_scope(recorder);
    }
    journal_flush(&recorder->journal);
    forget_uses(scope);
    scope->next = recorder->spare;
    recorder->spare = scope;
    resume_clock(parent);
}

void close_all_scopes(Recorder *recorder) {
    while (recorder->open) {
        recorder->open->flags |= SCOPE_CUT_SHORT;
        if (!recorder->open->has_outcome)
            recorder->open->outcome = OUTCOME_ABORTED;
        recorder->open->has_outcome = true;
        close_scope(recorder, recorder->open);
    }
    write_outside(recorder);
}
