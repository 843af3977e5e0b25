/* One tree serves all tests of a JVM, and each scope marks the nodes that it reaches. So a node means
 * the same in every scope, and a thread that outlives a test keeps its place. */

#include "record/recorder.h"
#include "record/state.h"

/* All of the path or none of it, since a scope's nodes must be closed under parents. */
static void mark_path(Recorder *recorder, Scope *scope, uint32_t node) {
    uint32_t count = scope->used[USE_NODES].count;
    for (; node != ROOT_NODE && !id_marks_has(&scope->used[USE_NODES], node);
         node = recorder->tree.pairs[node].parent) {
        if (!id_marks_add(&scope->used[USE_NODES], node, &recorder->allowance)) {
            id_marks_truncate(&scope->used[USE_NODES], count);
            mark_memory_cap(recorder, scope);
            return;
        }
    }
}

static uint32_t ancestor_running(const PairTable *tree, uint32_t node, uint32_t method) {
    while (node != ROOT_NODE && tree->pairs[node].method != method)
        node = tree->pairs[node].parent;
    return node;
}

/* With no scope, it only keeps the thread's place. */
static uint32_t follow_call(Recorder *recorder, Scope *scope, uint32_t node, uint32_t method) {
    PairTable *tree = &recorder->tree;
    NodeEntry call = {node, method};
    uint32_t child = pair_table_find(tree, call);
    uint32_t ancestor = child ? ROOT_NODE : ancestor_running(tree, node, method);
    if (!child && !ancestor)
        child = pair_table_add(tree, call, &recorder->allowance);
    if (scope) {
        mark_path(recorder, scope, child ? child : node);
        if (ancestor) {
            NodeEntry edge = {tree->pairs[node].method, method};
            uint32_t id = pair_table_find(&recorder->back_edges, edge);
            mark_use(recorder, scope, USE_BACK_EDGES,
                     id ? id : pair_table_add(&recorder->back_edges, edge, &recorder->allowance));
        } else if (!child) {
            mark_memory_cap(recorder, scope);
        }
    }
    return child ? child : ancestor ? ancestor : node;
}

static uint32_t step_with_unknown_owner(Recorder *recorder, uint32_t node, const Method *method) {
    bool is_frame = method->record.kind != METHOD_TEST_CODE;
    for (Scope *scope = recorder->open; scope; scope = scope->next) {
        if (may_own_threads(scope) && method->lacks_branches)
            scope->flags |= SCOPE_BRANCHES_UNKNOWN;
        if (may_own_threads(scope) && is_frame)
            scope->flags |= SCOPE_UNKNOWN_THREAD;
        else if (may_own_threads(scope))
            mark_use(recorder, scope, USE_METHODS, method->record.id);
    }
    return is_frame ? follow_call(recorder, NULL, node, method->record.id) : node;
}

static uint32_t step(Recorder *recorder, uint32_t scope_id, uint32_t node, const Method *method) {
    Scope *scope = find_owner(recorder, scope_id);
    if (!scope)
        return step_with_unknown_owner(recorder, node, method);
    if (method->is_gap)
        scope->flags |= SCOPE_REACHED_GAP;
    if (method->lacks_branches)
        scope->flags |= SCOPE_BRANCHES_UNKNOWN;
    if (scope->initializer || method->record.kind == METHOD_TEST_CODE) {
        mark_use(recorder, scope, USE_METHODS, method->record.id);
        return node;
    }
    return follow_call(recorder, scope, node, method->record.id);
}

uint32_t recorder_step(Recorder *recorder, uint32_t scope, uint32_t node, uint32_t method) {
    pthread_mutex_lock(&recorder->lock);
    /* The probe is public, so its arguments are not trusted. */
    const Method *callee = method_table_get(&recorder->methods, method);
    uint32_t next = callee && node <= recorder->tree.count ? step(recorder, scope, node, callee) : ROOT_NODE;
    pthread_mutex_unlock(&recorder->lock);
    return next;
}
