#include "model/requirements.h"

#include "support/memory.h"

#include <stdlib.h>

void requirements_init(Requirements *requirements, const CallTree *tree, Criterion criterion) {
    *requirements = (Requirements){.tree = tree, .criterion = criterion};
    path_table_init(&requirements->suffixes);
    id_list_push(&requirements->key_of_node, ROOT_NODE);
    id_list_push(&requirements->shortened, ROOT_NODE);
    id_list_push(&requirements->lengths, 0);
}

void requirements_release(Requirements *requirements) {
    path_table_release(&requirements->suffixes);
    id_list_release(&requirements->key_of_node);
    id_list_release(&requirements->shortened);
    id_list_release(&requirements->lengths);
    id_list_release(&requirements->scratch);
    free(requirements->is_parent);
    *requirements = (Requirements){0};
}

/* 0 for all of them. */
static uint32_t frames_kept(Criterion criterion) {
    return criterion.kind == CRITERION_METHOD ? 1 : criterion.kind == CRITERION_EDGE ? 2 : criterion.depth;
}

const PathTable *requirements_paths(const Requirements *requirements) {
    return frames_kept(requirements->criterion) ? &requirements->suffixes : &requirements->tree->contexts;
}

static uint32_t extend(Requirements *requirements, uint32_t suffix, uint32_t method) {
    uint32_t longer = path_table_child(&requirements->suffixes, suffix, method);
    if (longer == requirements->lengths.count) {
        id_list_push(&requirements->lengths, requirements->lengths.ids[suffix] + 1);
        id_list_push(&requirements->shortened, suffix == ROOT_NODE ? ROOT_NODE : NO_NODE);
    }
    return longer;
}

static uint32_t without_first_frame(Requirements *requirements, uint32_t suffix) {
    if (requirements->shortened.ids[suffix] == NO_NODE) {
        Node node = requirements->suffixes.nodes[suffix];
        uint32_t shorter = extend(requirements, without_first_frame(requirements, node.parent), node.method);
        requirements->shortened.ids[suffix] = shorter;
    }
    return requirements->shortened.ids[suffix];
}

/* The tree may have grown since the last call, when recordings share it. */
static void catch_up(Requirements *requirements) {
    const PathTable *contexts = &requirements->tree->contexts;
    if (requirements->marked_count < contexts->count) {
        free(requirements->is_parent);
        requirements->is_parent = NEW_ARRAY(bool, contexts->count);
        requirements->marked_count = contexts->count;
    }
    uint32_t kept = frames_kept(requirements->criterion);
    while (kept && requirements->key_of_node.count < contexts->count) {
        Node node = contexts->nodes[requirements->key_of_node.count];
        uint32_t above = requirements->key_of_node.ids[node.parent];
        if (requirements->lengths.ids[above] == kept)
            above = without_first_frame(requirements, above);
        id_list_push(&requirements->key_of_node, extend(requirements, above, node.method));
    }
}

static void mark_parents(Requirements *requirements, IdSet nodes, bool mark) {
    for (uint32_t i = 0; i < nodes.count; i++)
        requirements->is_parent[requirements->tree->contexts.nodes[nodes.ids[i]].parent] = mark;
}

static void push_back_edges(Requirements *requirements, IdSet back_edges) {
    const Node *nodes = requirements->tree->back_edges.nodes;
    for (uint32_t i = 0; i < back_edges.count; i++) {
        Node callee = nodes[back_edges.ids[i]];
        uint32_t caller = extend(requirements, ROOT_NODE, nodes[callee.parent].method);
        id_list_push(&requirements->scratch, extend(requirements, caller, callee.method));
    }
}

IdSet requirements_of(Requirements *requirements, const Execution *execution) {
    catch_up(requirements);
    bool only_leaves = requirements->criterion.kind == CRITERION_PATH;
    bool shortened = frames_kept(requirements->criterion) > 0;
    if (only_leaves)
        mark_parents(requirements, execution->nodes, true);
    for (uint32_t i = 0; i < execution->nodes.count; i++) {
        uint32_t node = execution->nodes.ids[i];
        if (!requirements->is_parent[node])
            id_list_push(&requirements->scratch, shortened ? requirements->key_of_node.ids[node] : node);
    }
    if (only_leaves)
        mark_parents(requirements, execution->nodes, false);
    if (requirements->criterion.kind == CRITERION_EDGE)
        push_back_edges(requirements, execution->back_edges);
    return id_list_take_set(&requirements->scratch);
}

static IdSet combined(Requirements *requirements, const Scope *scope, void (*combine)(IdSet *, IdSet)) {
    IdSet result = {0};
    bool first = true;
    for (uint32_t i = 0; i < scope->execution_count; i++) {
        if (scope->executions[i].time_only)
            continue;
        IdSet keys = requirements_of(requirements, &scope->executions[i]);
        if (first) {
            result = keys;
        } else {
            combine(&result, keys);
            id_set_release(&keys);
        }
        first = false;
    }
    return result;
}

IdSet requirements_stable(Requirements *requirements, const Scope *scope) {
    return combined(requirements, scope, id_set_retain);
}

IdSet requirements_ever(Requirements *requirements, const Scope *scope) {
    return combined(requirements, scope, id_set_add_all);
}
