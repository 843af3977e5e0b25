#pragma once

/* The inside of the recorder, for the files of this directory. Callers hold `lock`. */

#include "record/id_marks.h"
#include "record/journal.h"
#include "record/method_table.h"
#include "record/pair_table.h"
#include "record/run_queue.h"
#include "record/scopes.h"

#include <pthread.h>

typedef struct Scope {
    struct Scope *next;
    uint32_t id;
    uint32_t parent;
    ScopeKind kind;
    uint32_t initializer; /* its method, if the scope is a static initializer */
    uint64_t name_hash;
    uint32_t open_children;
    uint32_t flags;
    bool has_outcome;
    Outcome outcome;

    uint32_t pauses;
    int64_t opened_at, running_since, cost_ns;
    int64_t children_elapsed_ns, children_waited_ns;
    RunQueueMark run_queue;

    IdMarks nodes;
    IdMarks back_edges;
    IdMarks methods; /* test code; in an initializer, all */
} Scope;

struct Recorder {
    pthread_mutex_t lock;
    Budget budget;
    Journal journal;
    RunQueue run_queue;
    MethodTable methods;
    PairTable tree;
    PairTable back_edges; /* caller's method in place of the parent */
    uint32_t nodes_written;

    Scope *open; /* newest first */
    Scope *spare;
    Scope outside;
    uint32_t last_scope;
    uint32_t shared_scope;

    Buffer gap_signatures;
    bool gap_any_time;
    bool gap_announced;
};

Scope *find_scope(Recorder *recorder, uint32_t id);

/* Whether a thread with no scope of its own may be working for this one. */
static inline bool may_own_threads(const Scope *scope) {
    return !scope->initializer && scope->open_children == 0;
}

void close_all_scopes(Recorder *recorder);
void mark_memory_cap(Recorder *recorder, Scope *scope);

/* These append to the journal, with the methods and nodes that the record needs ahead of it. */
void write_scope_end(Recorder *recorder, Scope *scope, int64_t waited_ns);
void write_initializer_end(Recorder *recorder, Scope *scope);
