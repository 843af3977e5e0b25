#include "record/scopes.h"

#include "base/clock.h"
#include "base/hash.h"
#include "record/open_scopes.h"
#include "record/scope_writer.h"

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
        write_begin(&recorder->journal.pending,
                    &(BeginRecord){id, owner ? owner->id : 0, start->kind, start->row, clock_unix_ns(),
                                   start->name, start->former_name});
    }
    journal_flush(&recorder->journal);
    choose_shared_scope(recorder);
    pthread_mutex_unlock(&recorder->lock);
    return id;
}

/* Its calls go to the scope around it, and its record says that they are missing. */
static void lose_initializer(Recorder *recorder, uint32_t method, uint32_t parent) {
    Scope *outer = find_scope(recorder, parent);
    if (outer)
        outer->lost_initializers++;
    if (method_table_get(&recorder->methods, method))
        write_initializer_end(
            recorder,
            &(Scope){.id = ++recorder->last_scope, .initializer = method, .flags = SCOPE_AGENT_TROUBLE});
}

uint32_t scope_open_initializer(Recorder *recorder, uint32_t method, uint32_t parent) {
    pthread_mutex_lock(&recorder->lock);
    Scope *scope = NULL;
    if (method_table_get(&recorder->methods, method))
        scope = new_scope(recorder, parent ? parent : recorder->shared_scope);
    if (scope)
        scope->initializer = method;
    else
        lose_initializer(recorder, method, parent);
    uint32_t id = scope ? scope->id : 0;
    pthread_mutex_unlock(&recorder->lock);
    return id;
}

void scope_abandon_initializer(Recorder *recorder, uint32_t scope, uint32_t parent) {
    pthread_mutex_lock(&recorder->lock);
    Scope *found = find_scope(recorder, scope);
    if (found) {
        found->flags |= SCOPE_AGENT_TROUBLE;
        close_scope(recorder, found);
    }
    lose_initializer(recorder, 0, parent);
    pthread_mutex_unlock(&recorder->lock);
}

bool scope_ends_with_initializer(Recorder *recorder, uint32_t scope) {
    pthread_mutex_lock(&recorder->lock);
    Scope *found = find_scope(recorder, scope);
    bool ends = found && found->initializer && found->lost_initializers == 0;
    if (found && found->lost_initializers > 0)
        found->lost_initializers--;
    pthread_mutex_unlock(&recorder->lock);
    return ends;
}

void scope_close(Recorder *recorder, uint32_t scope) {
    pthread_mutex_lock(&recorder->lock);
    Scope *found = find_scope(recorder, scope);
    if (found && found != &recorder->outside)
        close_scope(recorder, found);
    pthread_mutex_unlock(&recorder->lock);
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
