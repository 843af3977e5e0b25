/* Turns a finished scope into records. */

#include "record/state.h"

enum { NODES_PER_RECORD = 8192, FLUSH_SIZE = 1 << 16, MOST_BYTES_PER_ID = 5 };

static void define_method(Recorder *recorder, uint32_t id) {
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
    for (uint32_t i = 0; i < scope->nodes.count; i++)
        if (calls_gap(recorder, recorder->tree.pairs[scope->nodes.ids[i]].method))
            return true;
    for (uint32_t i = 0; i < scope->methods.count; i++)
        if (calls_gap(recorder, scope->methods.ids[i]))
            return true;
    return false;
}

/* An upper bound: the steps between ascending ids add up to the last one, and the buffer doubles. */
static size_t memory_to_write(const Recorder *recorder, const Scope *scope) {
    size_t few = MOST_BYTES_PER_ID * (size_t)scope->nodes.count;
    size_t many = scope->nodes.count + recorder->tree.count / 128;
    size_t others = MOST_BYTES_PER_ID * (2 * (size_t)scope->back_edges.count + scope->methods.count);
    return 2 * ((few < many ? few : many) + others) + scope->back_edges.count * sizeof(BackEdge);
}

void write_scope_end(Recorder *recorder, Scope *scope, int64_t waited_ns) {
    if (may_have_reached_gap(recorder, scope))
        scope->flags |= SCOPE_REACHED_GAP;
    define_new_nodes(recorder);
    define_methods(recorder, &scope->methods);
    id_marks_sort(&scope->nodes);

    size_t needed = memory_to_write(recorder, scope);
    bool affordable = needed == 0 || budget_take(&recorder->budget, needed, FOR_BOOKKEEPING);
    BackEdge *edges = affordable ? calloc(scope->back_edges.count + 1, sizeof *edges) : NULL;
    ScopeContents contents = {0};
    if (edges) {
        for (uint32_t i = 0; i < scope->back_edges.count; i++) {
            NodeEntry edge = recorder->back_edges.pairs[scope->back_edges.ids[i]];
            edges[i] = (BackEdge){edge.parent, edge.method};
        }
        contents = (ScopeContents){scope->nodes.ids,        scope->nodes.count, edges,
                                   scope->back_edges.count, scope->methods.ids, scope->methods.count};
    } else {
        mark_memory_cap(recorder, scope);
    }
    EndRecord end = {.scope = scope->id,
                     .outcome = scope->has_outcome ? scope->outcome : OUTCOME_PASSED,
                     .flags = scope->flags,
                     .cost_ns = scope->kind == SCOPE_OUTSIDE ? 0 : scope->cost_ns,
                     .waited_ns = waited_ns};
    write_end(&recorder->journal.pending, &end, &contents);
    free(edges);
    if (affordable)
        budget_give_back(&recorder->budget, needed);
}

void write_initializer_end(Recorder *recorder, Scope *scope) {
    define_method(recorder, scope->initializer);
    define_methods(recorder, &scope->methods);
    write_initializer(&recorder->journal.pending, scope->initializer, scope->cost_ns, scope->methods.ids,
                      scope->methods.count);
}
