#pragma once

/* The inside of the recorder, for the files of this directory. Callers hold `lock`. */

#include "record/branch_table.h"
#include "record/id_marks.h"
#include "record/journal.h"
#include "record/method_table.h"
#include "record/pair_table.h"
#include "record/run_queue.h"
#include "record/subject_table.h"

#include <pthread.h>

typedef struct Scope {
    struct Scope *next;
    uint32_t id;
    uint32_t parent;
    ScopeKind kind;
    uint32_t initializer;       /* its method, if the scope is a static initializer */
    uint32_t lost_initializers; /* those running inside it that have no scope */
    uint64_t name_hash;
    uint32_t open_children;
    uint32_t flags;
    bool has_outcome;
    Outcome outcome;

    uint32_t pauses;
    int64_t opened_at, running_since, cost_ns;
    int64_t lap_cost_ns; /* what its cost was after its last lap */
    int64_t children_elapsed_ns, children_waited_ns;
    RunQueueMark run_queue, lap_run_queue;

    IdMarks used[USE_KIND_COUNT];
} Scope;

typedef struct Recorder {
    pthread_mutex_t lock;
    Allowance allowance;
    Journal journal;
    RunQueue run_queue;
    MethodTable methods;
    SubjectTable subjects;
    BranchTable branches;
    bool follows_branches;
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
} Recorder;

Scope *find_scope(Recorder *recorder, uint32_t id);

/* The same, or for a closed scope the one that threads share. NULL if several could own the thread. */
Scope *find_owner(Recorder *recorder, uint32_t id);

/* Whether a thread with no scope of its own may be working for this one. */
static inline bool may_own_threads(const Scope *scope) {
    return !scope->initializer && scope->open_children == 0;
}

/* Id 0 stands for one that there was no memory for. */
void mark_use(Recorder *recorder, Scope *scope, UseKind kind, uint32_t id);
void mark_memory_cap(Recorder *recorder, Scope *scope);
