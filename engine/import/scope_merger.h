#pragma once

/* Gathers the Begin and End records of JVM after JVM into executions: rows, forks and modules add up, and
 * a retry is another attempt. */

#include "import/local_ids.h"
#include "model/recording.h"

/* Start with only `recording` set. */
typedef struct {
    Recording *recording;
    NameTable row_keys; /* indexed as `rows` is */
    struct Row *rows;
    size_t row_capacity;
    NameTable scope_ids; /* of the current file; indexed as `begun` is */
    struct BegunScope *begun;
    size_t begun_capacity;
    int64_t total_cost_ns;
} ScopeMerger;

bool scope_merger_begin(ScopeMerger *merger, uint32_t jvm, const BeginRecord *begin, Error *error);
bool scope_merger_end(ScopeMerger *merger, LocalIds *ids, const EndRecord *end, Error *error);

/* For a scope id of the current file: its execution or NULL, and its index among the once-only scopes or
 * NO_SCOPE. */
Execution *scope_merger_execution(const ScopeMerger *merger, uint32_t scope);
uint32_t scope_merger_once(const ScopeMerger *merger, uint32_t scope);

/* Marks what is still open as cut short. */
void scope_merger_close_file(ScopeMerger *merger);

/* Settles outcomes and costs, puts the tests in order, and releases the merger. */
void scope_merger_finish(ScopeMerger *merger);
