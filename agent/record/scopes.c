#include "base/clock.h"
#include "base/hash.h"
#include "record/state.h"

Scope *find_scope(Recorder *recorder, uint32_t id) {
    for (Scope *scope = recorder->open; scope; scope = scope->next)
        if (scope->id == id)
            return scope;
    return id == recorder->outside.id ? &recorder->outside : NULL;
}

static Scope *enclosing_class(Recorder *recorder, uint32_t id) {
    Scope *scope = find_scope(recorder, id);
    while (scope && scope->kind != SCOPE_CLASS)
        scope = find_scope(recorder, scope->parent);
    return scope;
}

static void pause_clock(Scope *scope) {
    if (scope && scope->pauses++ == 0)
        scope->cost_ns += clock_monotonic_ns() - scope->running_since;
}

static void resume_clock(Scope *scope) {
    if (scope && scope->pauses > 0 && --scope->pauses == 0)
        scope->running_since = clock_monotonic_ns();
}

/* Rows of one test that run side by side are one owner. */
static void choose_shared_scope(Recorder *recorder) {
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

static void forget_calls(Scope *scope) {
    id_marks_truncate(&scope->nodes, 0);
    id_marks_truncate(&scope->back_edges, 0);
    id_marks_truncate(&scope->methods, 0);
}

/* It goes on under a new id, since the probe's cache remembers what the old one has seen. */
static void write_outside(Recorder *recorder) {
    Scope *outside = &recorder->outside;
    if (outside->nodes.count == 0 && outside->methods.count == 0)
        return;
    write_begin(
        &recorder->journal.pending,
        &(BeginRecord){.scope = outside->id, .kind = SCOPE_OUTSIDE, .start_unix_ns = clock_unix_ns()});
    write_scope_end(recorder, outside, 0);
    forget_calls(outside);
    outside->id = ++recorder->last_scope;
}

static Scope *new_scope(Recorder *recorder, uint32_t parent) {
    Scope *scope = recorder->spare;
    if (scope)
        recorder->spare = scope->next;
    else if (!(scope = budget_grow(&recorder->budget, NULL, 0, sizeof *scope, FOR_BOOKKEEPING)))
        return NULL;
    *scope = (Scope){.next = recorder->open,
                     .id = ++recorder->last_scope,
                     .parent = parent,
                     .pauses = 1,
                     .nodes = scope->nodes,
                     .back_edges = scope->back_edges,
                     .methods = scope->methods};
    pause_clock(find_scope(recorder, parent));
    return recorder->open = scope;
}

uint32_t scope_open(Recorder *recorder, const ScopeStart *start) {
    pthread_mutex_lock(&recorder->lock);
    write_outside(recorder);
    Scope *scope = new_scope(recorder, start->parent);
    uint32_t id = scope ? scope->id : 0;
    if (scope) {
        scope->kind = start->kind;
        scope->flags = start->flags;
        scope->name_hash = hash_text(start->name, 0);
        scope->run_queue = run_queue_mark(&recorder->run_queue);
        scope->opened_at = clock_monotonic_ns();
        Scope *parent = find_scope(recorder, start->parent);
        if (parent)
            parent->open_children++;
        const Scope *owner = enclosing_class(recorder, start->parent);
        write_begin(&recorder->journal.pending, &(BeginRecord){id, owner ? owner->id : 0, start->kind,
                                                               start->row, clock_unix_ns(), start->name});
    }
    journal_flush(&recorder->journal);
    choose_shared_scope(recorder);
    pthread_mutex_unlock(&recorder->lock);
    return id;
}

uint32_t scope_open_initializer(Recorder *recorder, uint32_t method, uint32_t parent) {
    pthread_mutex_lock(&recorder->lock);
    Scope *scope = NULL;
    if (method_table_get(&recorder->methods, method))
        scope = new_scope(recorder, parent ? parent : recorder->shared_scope);
    if (scope)
        scope->initializer = method;
    uint32_t id = scope ? scope->id : 0;
    pthread_mutex_unlock(&recorder->lock);
    return id;
}

/* A test class's own initializer is part of its set-up: only its tests pay for it. */
static void end_initializer(Recorder *recorder, Scope *scope) {
    const MethodRecord *method = &method_table_get(&recorder->methods, scope->initializer)->record;
    Scope *owner = enclosing_class(recorder, scope->parent);
    if (owner && owner->name_hash == hash_text(method->class_name, 0)) {
        owner->cost_ns += scope->cost_ns;
        scope->cost_ns = 0;
    }
    /* What the initializer ran is now unknown, so nothing that is running can be trusted for `select`. */
    for (Scope *other = recorder->open; other; other = other->next)
        other->flags |= scope->flags & SCOPE_HIT_MEMORY_CAP;
    write_initializer_end(recorder, scope);
}

/* The kernel counts for the thread, so the wait is shared out as the time is. */
static void end_test_or_class(Recorder *recorder, Scope *scope, Scope *parent) {
    int64_t elapsed = clock_monotonic_ns() - scope->opened_at;
    int64_t waited = run_queue_waited_since(&recorder->run_queue, scope->run_queue);
    if (parent) {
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

static void close_scope(Recorder *recorder, Scope **link) {
    Scope *scope = *link;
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
    forget_calls(scope);
    scope->next = recorder->spare;
    recorder->spare = scope;
    resume_clock(parent);
}

void scope_close(Recorder *recorder, uint32_t scope) {
    pthread_mutex_lock(&recorder->lock);
    Scope **link = &recorder->open;
    while (*link && (*link)->id != scope)
        link = &(*link)->next;
    if (*link)
        close_scope(recorder, link);
    pthread_mutex_unlock(&recorder->lock);
}

void close_all_scopes(Recorder *recorder) {
    while (recorder->open) {
        recorder->open->flags |= SCOPE_CUT_SHORT;
        if (!recorder->open->has_outcome)
            recorder->open->outcome = OUTCOME_ABORTED;
        recorder->open->has_outcome = true;
        close_scope(recorder, &recorder->open);
    }
    write_outside(recorder);
}

void scope_report(Recorder *recorder, uint32_t scope, Outcome outcome) {
    pthread_mutex_lock(&recorder->lock);
    Scope *found = find_scope(recorder, scope);
    if (found) {
        found->outcome = outcome > found->outcome ? outcome : found->outcome;
        found->has_outcome = true;
    }
    pthread_mutex_unlock(&recorder->lock);
}

void scope_add_flags(Recorder *recorder, uint32_t scope, uint32_t flags) {
    pthread_mutex_lock(&recorder->lock);
    Scope *found = find_scope(recorder, scope);
    if (found)
        found->flags |= flags;
    pthread_mutex_unlock(&recorder->lock);
}

void scope_pause(Recorder *recorder, uint32_t scope) {
    pthread_mutex_lock(&recorder->lock);
    pause_clock(find_scope(recorder, scope));
    pthread_mutex_unlock(&recorder->lock);
}

void scope_resume(Recorder *recorder, uint32_t scope) {
    pthread_mutex_lock(&recorder->lock);
    resume_clock(find_scope(recorder, scope));
    pthread_mutex_unlock(&recorder->lock);
}

uint32_t scope_shared(Recorder *recorder) {
    pthread_mutex_lock(&recorder->lock);
    uint32_t shared = recorder->shared_scope;
    pthread_mutex_unlock(&recorder->lock);
    return shared;
}
