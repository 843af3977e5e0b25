#include "record/recorder.h"

#include "record/open_scopes.h"

/* The probe's cache in the Java heap, and the journal's buffer. */
enum { FIXED_MEMORY = (1 << 19) + (1 << 18) };

Recorder *recorder_new(size_t memory_cap) {
    Recorder *recorder = calloc(1, sizeof *recorder);
    if (!recorder || pthread_mutex_init(&recorder->lock, NULL) != 0) {
        free(recorder);
        return NULL;
    }
    recorder->allowance = (Allowance){FIXED_MEMORY, memory_cap};
    recorder->outside.kind = SCOPE_OUTSIDE;
    recorder->shared_scope = recorder->outside.id = ++recorder->last_scope;
    return recorder;
}

static void release_scope(Scope *scope, Allowance *allowance) {
    for (UseKind kind = 0; kind < USE_KIND_COUNT; kind++)
        id_marks_release(&scope->used[kind], allowance);
}

void recorder_free(Recorder *recorder) {
    recorder_close(recorder);
    for (Scope *scope = recorder->spare, *next; scope; scope = next) {
        next = scope->next;
        release_scope(scope, &recorder->allowance);
        free(scope);
    }
    release_scope(&recorder->outside, &recorder->allowance);
    method_table_release(&recorder->methods);
    branch_table_release(&recorder->branches);
    subject_table_release(&recorder->subjects);
    pair_table_release(&recorder->tree, &recorder->allowance);
    pair_table_release(&recorder->back_edges, &recorder->allowance);
    buffer_release(&recorder->gap_signatures);
    pthread_mutex_destroy(&recorder->lock);
    free(recorder);
}

void recorder_open_file(Recorder *recorder, const char *directory, const char *prefix,
                        const Buffer *opening) {
    pthread_mutex_lock(&recorder->lock);
    if (directory)
        journal_open(&recorder->journal, directory, prefix, opening);
    else
        journal_stop(&recorder->journal);
    pthread_mutex_unlock(&recorder->lock);
}

void recorder_append(Recorder *recorder, const Buffer *records) {
    pthread_mutex_lock(&recorder->lock);
    buffer_append(&recorder->journal.pending, records->bytes, records->length);
    journal_flush(&recorder->journal);
    pthread_mutex_unlock(&recorder->lock);
}

void recorder_close(Recorder *recorder) {
    pthread_mutex_lock(&recorder->lock);
    close_all_scopes(recorder);
    write_close(&recorder->journal.pending);
    journal_flush(&recorder->journal);
    journal_stop(&recorder->journal);
    pthread_mutex_unlock(&recorder->lock);
}

bool recorder_take_memory(Recorder *recorder, size_t size) {
    pthread_mutex_lock(&recorder->lock);
    bool taken = allowance_take(&recorder->allowance, size, FOR_BOOKKEEPING);
    pthread_mutex_unlock(&recorder->lock);
    return taken;
}

void recorder_give_back_memory(Recorder *recorder, size_t size) {
    pthread_mutex_lock(&recorder->lock);
    allowance_give_back(&recorder->allowance, size);
    pthread_mutex_unlock(&recorder->lock);
}

uint32_t recorder_add_method(Recorder *recorder, const MethodRecord *method, const uint32_t *callees,
                             uint32_t callee_count) {
    pthread_mutex_lock(&recorder->lock);
    Method *added =
        method_table_intern(&recorder->methods, method, callees, callee_count, &recorder->allowance);
    uint32_t id = added ? added->record.id : 0;
    pthread_mutex_unlock(&recorder->lock);
    return id;
}

static void list_gap(Recorder *recorder, const GapRecord *gap) {
    write_gap(&recorder->journal.pending, gap);
    if (!recorder->gap_announced)
        journal_warn(&recorder->journal,
                     "cannot follow %.*s%s%.*s: %.*s; `coppice show --all` lists all such code",
                     TEXT_ARGS(gap->class_name), gap->method.length ? "." : "", TEXT_ARGS(gap->method),
                     TEXT_ARGS(gap->reason));
    recorder->gap_announced = true;
    journal_flush(&recorder->journal);
}

void recorder_add_gap(Recorder *recorder, const Gap *gap) {
    pthread_mutex_lock(&recorder->lock);
    Method *entered = gap->reach == GAP_WHEN_ENTERED ? method_table_get(&recorder->methods, gap->key) : NULL;
    if (entered)
        entered->is_gap = true;
    if (gap->reach == GAP_WHEN_CALLED)
        buffer_u32(&recorder->gap_signatures, gap->key);
    recorder->gap_any_time |= gap->reach == GAP_ANY_TIME || recorder->gap_signatures.failed;
    if (!gap->listed_already)
        list_gap(recorder, &gap->record);
    pthread_mutex_unlock(&recorder->lock);
}

static void complain(Recorder *recorder, const char *message, uint32_t flags) {
    pthread_mutex_lock(&recorder->lock);
    for (Scope *scope = recorder->open; scope; scope = scope->next)
        scope->flags |= flags;
    journal_warn(&recorder->journal, "%s", message);
    journal_flush(&recorder->journal);
    pthread_mutex_unlock(&recorder->lock);
}

void recorder_warn(Recorder *recorder, const char *message) {
    complain(recorder, message, 0);
}

void recorder_fail(Recorder *recorder, const char *message) {
    complain(recorder, message, SCOPE_AGENT_TROUBLE);
}
