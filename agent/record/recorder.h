#pragma once

/* Owns the calling context tree and the file. It knows nothing of the JVM. Every function may be called
 * from any thread, and none fails: trouble marks the tests that it touches. scopes.h has the rest. */

#include "format/writer.h"

typedef struct Recorder Recorder;

Recorder *recorder_new(size_t memory_cap);
void recorder_free(Recorder *recorder);

/* See journal_open. Without a directory, all that is recorded is thrown away. */
void recorder_open_file(Recorder *recorder, const char *directory, const char *prefix, const Buffer *opening);
void recorder_append(Recorder *recorder, const Buffer *records);

/* Ends what is still running as cut short, and closes the file. */
void recorder_close(Recorder *recorder);

/* For memory that others keep under the same cap. */
bool recorder_take_memory(Recorder *recorder, size_t size);
void recorder_give_back_memory(Recorder *recorder, size_t size);

/* Gives the method's id, or 0 if there is no memory. `callees` are call_signature values. */
uint32_t recorder_add_method(Recorder *recorder, const MethodRecord *method, const uint32_t *callees,
                             uint32_t callee_count);

/* A call of `method` from `node`, on a thread that works for `scope`. Gives the thread's next node. */
uint32_t recorder_step(Recorder *recorder, uint32_t scope, uint32_t node, uint32_t method);

/* Code that was left alone, and how to tell that a test may have run it. */
typedef struct {
    GapRecord record;
    enum { GAP_HARMLESS, GAP_WHEN_ENTERED, GAP_WHEN_CALLED, GAP_ANY_TIME } reach;
    uint32_t key; /* the method's id when entered; its call_signature when called */
    bool listed_already;
} Gap;

void recorder_add_gap(Recorder *recorder, const Gap *gap);

/* Says it once, on stderr and in the file. */
void recorder_warn(Recorder *recorder, const char *message);

/* The same, and marks all that is running as incomplete. */
void recorder_fail(Recorder *recorder, const char *message);
