#pragma once

/* A scope collects the calls and the time of one test, class, static initializer or other once-only work.
 * Scopes are known by ids that are never reused; the id of a closed one is ignored. */

#include "record/recorder.h"

typedef struct {
    ScopeKind kind;
    Text name;
    uint64_t row;
    uint32_t parent; /* or 0. Its clock stands while this scope is open */
    uint32_t flags;
    Text former_name;
} ScopeStart;

/* Both give a scope whose clock is paused, or 0 if there is no memory. */
uint32_t scope_open(Recorder *recorder, const ScopeStart *start);
uint32_t scope_open_initializer(Recorder *recorder, uint32_t method, uint32_t parent);

/* For an initializer's scope that the thread could not take. */
void scope_abandon_initializer(Recorder *recorder, uint32_t scope, uint32_t parent);

/* Asked once as each initializer returns, with the thread's scope: whether that is the initializer's own. */
bool scope_ends_with_initializer(Recorder *recorder, uint32_t scope);

/* The heaviest outcome stands. A scope that is told none has passed. */
void scope_report(Recorder *recorder, uint32_t scope, Outcome outcome);
void scope_add_flags(Recorder *recorder, uint32_t scope, uint32_t flags);

/* Pauses nest. */
void scope_pause(Recorder *recorder, uint32_t scope);
void scope_resume(Recorder *recorder, uint32_t scope);

void scope_close(Recorder *recorder, uint32_t scope);

/* The scope for threads that run no test themselves. It changes when a scope opens or closes. While
 * several could own such a thread it is an id of its own, and a call under it marks them all incomplete. */
uint32_t scope_shared(Recorder *recorder);
