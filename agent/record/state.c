#include "record/state.h"

Scope *find_scope(Recorder *recorder, uint32_t id) {
    for (Scope *scope = recorder->open; scope; scope = scope->next)
        if (scope->id == id)
            return scope;
    return id == recorder->outside.id ? &recorder->outside : NULL;
}

Scope *find_owner(Recorder *recorder, uint32_t id) {
    Scope *scope = find_scope(recorder, id);
    return scope ? scope : find_scope(recorder, recorder->shared_scope);
}

void mark_memory_cap(Recorder *recorder, Scope *scope) {
    if (!(scope->flags & SCOPE_HIT_MEMORY_CAP))
        journal_warn(&recorder->journal,
                     "reached the cap of %zu MB; tests that need more are marked incomplete (raise memory=)",
                     recorder->allowance.cap >> 20);
    scope->flags |= SCOPE_HIT_MEMORY_CAP;
}

void mark_use(Recorder *recorder, Scope *scope, UseKind kind, uint32_t id) {
    if (id == 0 || !id_marks_add(&scope->used[kind], id, &recorder->allowance))
        mark_memory_cap(recorder, scope);
}
