#include "record/scope_writer.h"

enum { NODES_PER_RECORD = 8192, FLUSH_SIZE = 1 << 16, MOST_BYTES_PER_ID = 5 };

void define_method(Recorder *recorder, uint32_t id) {
    Method *method = method_table_get(&recorder->methods, id);
    if (method->written)
        return;
    method->written = true;
    write_method(&recorder->journal.pending, &method->record);
    if (recorder->journal.pending.length > FLUSH_SIZE)
        journal_flush(&recorder->journal);
}

static void define_methods(Recorder *recorder, IdMarks *methods) {
    id_marks_sort(methods);
    for (uint32_t i = 0; i < methods->count; i++)
        define_method(recorder, methods->ids[i]);
}

static void define_new_nodes(Recorder *recorder) {
    while (recorder->nodes_written < recorder->tree.count) {
        uint32_t first = recorder->nodes_written + 1;
        uint32_t count = recorder->tree.count - recorder->nodes_written;
        count = count < NODES_PER_RECORD ? count : NODES_PER_RECORD;
        for (uint32_t i = 0; i < count; i++)
            define_method(recorder, recorder->tree.pairs[first + i].method);
        write_nodes(&recorder->journal.pending, first, recorder->tree.pairs + first, count);
        recorder->nodes_written += count;
        if (recorder->journal.pending.length > FLUSH_SIZE)
            journal_flush(&recorder->journal);
    }
}

static bool calls_gap(Recorder *recorder, uint32_t id) {
    Method *method = method_table_get(&recorder->methods, id);
    Cursor gaps = cursor_over(recorder->gap_signatures.bytes, recorder->gap_signatures.length);
    cursor_take(&gaps, 4 * (size_t)method->gaps_checked);
    for (; gaps.left > 0 && !method->calls_gap; method->gaps_checked++) {
        uint32_t signature = cursor_u32(&gaps);
        for (uint32_t i = 0; i < method->callee_count; i++)
            method->calls_gap |= method->callees[i] == signature;
    }
    return method->calls_gap;
}

/* Code with no probe shows only in the call sites that name it. */
static bool may_have_reached_gap(Recorder *recorder, const Scope *scope) {
    if (recorder->gap_any_time || recorder->gap_signatures.length == 0)
        return recorder->gap_any_time;
    for (uint32_t i = 0; i < scope->used[USE_NODES].count; i++)
        if (calls_gap(recorder, recorder->tree.pairs[scope->used[USE_NODES].ids[i]].method))
            return true;
    for (uint32_t i = 0; i < scope->used[USE_METHODS].count; i++)
        if (calls_gap(recorder, scope->used[USE_METHODS].ids[i]))
            return true;
    return false;
}

/* An upper bound: the steps between ascending ids add up to the last one, and the buffer doubles. */
static size_t memory_to_write(const Recorder *recorder, const Scope *scope) {
    size_t few = MOST_BYTES_PER_ID * (size_t)scope->used[USE_NODES].count;
    size_t many = scope->used[USE_NODES].count + recorder->tree.count / 128;
    size_t others =
        MOST_BYTES_PER_ID * (2 * (size_t)scope->used[USE_BACK_EDGES].count + scope->used[USE_METHODS].count);
    return 2 * ((few < many ? few : many) + others) + scope->used[USE_BACK_EDGES].count * sizeof(BackEdge);
}

static void write_uses(Recorder *recorder, Scope *scope) {
    for (UseKind kind = USE_METHODS + 1; kind < USE_KIND_COUNT; kind++) {
        IdMarks *used = &scope->used[kind];
        id_marks_sort(used);
        if (used->count > 0)
            write_used(&recorder->journal.pending, &(UsedRecord){.scope = scope->id, .kind = kind}, used->ids,
                       used->count);
    }
}

void write_scope_end(Recorder *recorder, Scope *scope, int64_t waited_ns) {
    if (may_have_reached_gap(recorder, scope))
        scope->flags |= SCOPE_REACHED_GAP;
    define_new_nodes(recorder);
    define_methods(recorder, &scope->used[USE_METHODS]);
    id_marks_sort(&scope->used[USE_NODES]);

    size_t needed = memory_to_write(recorder, scope);
    bool affordable = needed == 0 || allowance_take(&recorder->allowance, needed, FOR_BOOKKEEPING);
    BackEdge *edges = affordable ? calloc(scope->used[USE_BACK_EDGES].count + 1, sizeof *edges) : NULL;
    ScopeContents contents = {0};
    if (edges) {
        for (uint32_t i = 0; i < scope->used[USE_BACK_EDGES].count; i++) {
            NodeEntry edge = recorder->back_edges.pairs[scope->used[USE_BACK_EDGES].ids[i]];
            edges[i] = (BackEdge){edge.parent, edge.method};
        }
        contents = (ScopeContents){
            scope->used[USE_NODES].ids,        scope->used[USE_NODES].count, edges,
            scope->used[USE_BACK_EDGES].count, scope->used[USE_METHODS].ids, scope->used[USE_METHODS].count};
    } else {
        mark_memory_cap(recorder, scope);
    }
    EndRecord end = {.scope = scope->id,
                     .outcome = scope->has_outcome ? scope->outcome : OUTCOME_PASSED,
                     .flags = scope->flags,
                     .cost_ns = scope->kind == SCOPE_OUTSIDE ? 0 : scope->cost_ns,
                     .waited_ns = waited_ns};
    write_end(&recorder->journal.pending, &end, &contents);
    write_uses(recorder, scope);
    free(edges);
    if (affordable)
        allowance_give_back(&recorder->allowance, needed);
}

void write_initializer_end(Recorder *recorder, Scope *scope) {
    define_method(recorder, scope->initializer);
    define_methods(recorder, &scope->used[USE_METHODS]);
    InitializerRecord record = {.method = scope->initializer,
                                .cost_ns = scope->cost_ns,
                                .scope = scope->id,
                                .flags = scope->flags,
                                .parent = scope->parent};
    write_initializer(&recorder->journal.pending, &record, scope->used[USE_METHODS].ids,
                      scope->used[USE_METHODS].count);
    write_uses(recorder, scope);
}
