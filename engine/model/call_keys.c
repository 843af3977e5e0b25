#include "model/call_keys.h"

#include "support/memory.h"

#include <assert.h>
#include <stdlib.h>

void call_keys_release(CallKeys *keys) {
    path_table_release(&keys->suffixes);
    id_list_release(&keys->key_of_node);
    id_list_release(&keys->shortened);
    id_list_release(&keys->lengths);
    free(keys->is_parent);
    *keys = (CallKeys){0};
}

const PathTable *call_keys_paths(const CallKeys *keys) {
    return keys->frames_kept ? &keys->suffixes : &keys->tree->contexts;
}

static uint32_t extend(CallKeys *keys, uint32_t suffix, uint32_t method) {
    uint32_t longer = path_table_child(&keys->suffixes, suffix, method);
    if (longer == keys->lengths.count) {
        id_list_push(&keys->lengths, keys->lengths.ids[suffix] + 1);
        id_list_push(&keys->shortened, suffix == ROOT_NODE ? ROOT_NODE : NO_NODE);
    }
    return longer;
}

static uint32_t without_first_frame(CallKeys *keys, uint32_t suffix) {
    if (keys->shortened.ids[suffix] == NO_NODE) {
        Node node = keys->suffixes.nodes[suffix];
        uint32_t shorter = extend(keys, without_first_frame(keys, node.parent), node.method);
        keys->shortened.ids[suffix] = shorter;
    }
    return keys->shortened.ids[suffix];
}

static uint32_t key_of_back_edge(CallKeys *keys, uint32_t edge) {
    const Node *nodes = keys->tree->back_edges.nodes;
    uint32_t caller = nodes[edge].parent == ROOT_NODE
                          ? ROOT_NODE
                          : extend(keys, ROOT_NODE, nodes[nodes[edge].parent].method);
    return extend(keys, caller, nodes[edge].method);
}

/* The tree may have grown since the last call, when recordings share it. */
static void catch_up(CallKeys *keys) {
    const PathTable *contexts = &keys->tree->contexts;
    if (keys->marked_count < contexts->count) {
        free(keys->is_parent);
        keys->is_parent = NEW_ARRAY(bool, contexts->count);
        keys->marked_count = contexts->count;
    }
    uint32_t kept = keys->frames_kept;
    while (kept && keys->key_of_node.count < contexts->count) {
        Node node = contexts->nodes[keys->key_of_node.count];
        uint32_t above = keys->key_of_node.ids[node.parent];
        if (keys->lengths.ids[above] == kept)
            above = without_first_frame(keys, above);
        id_list_push(&keys->key_of_node, extend(keys, above, node.method));
    }
}

void call_keys_init(CallKeys *keys, const CallTree *tree, CriterionKind kind, uint32_t depth) {
    assert(kind != CRITERION_BRANCH);
    *keys = (CallKeys){.tree = tree,
                       .kind = kind,
                       .frames_kept = kind == CRITERION_METHOD ? 1
                                      : kind == CRITERION_EDGE ? 2
                                                               : depth};
    path_table_init(&keys->suffixes);
    id_list_push(&keys->key_of_node, ROOT_NODE);
    id_list_push(&keys->shortened, ROOT_NODE);
    id_list_push(&keys->lengths, 0);
    catch_up(keys);
    for (uint32_t edge = 1; kind == CRITERION_EDGE && edge < tree->back_edges.count; edge++)
        key_of_back_edge(keys, edge);
}

static void mark_parents(CallKeys *keys, IdSet nodes, bool mark) {
    for (uint32_t i = 0; i < nodes.count; i++)
        keys->is_parent[keys->tree->contexts.nodes[nodes.ids[i]].parent] = mark;
}

void call_keys_list(CallKeys *keys, const Execution *execution, IdList *list) {
    catch_up(keys);
    bool only_leaves = keys->kind == CRITERION_PATH;
    bool shortened = keys->frames_kept > 0;
    if (only_leaves)
        mark_parents(keys, execution->used[USE_NODES], true);
    for (uint32_t i = 0; i < execution->used[USE_NODES].count; i++) {
        uint32_t node = execution->used[USE_NODES].ids[i];
        if (!keys->is_parent[node])
            id_list_push(list, shortened ? keys->key_of_node.ids[node] : node);
    }
    if (only_leaves)
        mark_parents(keys, execution->used[USE_NODES], false);
    for (uint32_t i = 0; keys->kind == CRITERION_EDGE && i < execution->used[USE_BACK_EDGES].count; i++)
        id_list_push(list, key_of_back_edge(keys, execution->used[USE_BACK_EDGES].ids[i]));
}
