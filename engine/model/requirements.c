#include "model/requirements.h"

#include "support/memory.h"

#include <stdlib.h>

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

static uint32_t key_of_back_edge(Requirements *requirements, uint32_t edge) {
    const Node *nodes = requirements->tree->back_edges.nodes;
    uint32_t caller = nodes[edge].parent == ROOT_NODE
                          ? ROOT_NODE
                          : extend(requirements, ROOT_NODE, nodes[nodes[edge].parent].method);
    return extend(requirements, caller, nodes[edge].method);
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

void requirements_init(Requirements *requirements, const CallTree *tree, Criterion criterion) {
    *requirements = (Requirements){.tree = tree, .criterion = criterion};
    path_table_init(&requirements->suffixes);
    id_list_push(&requirements->key_of_node, ROOT_NODE);
    id_list_push(&requirements->shortened, ROOT_NODE);
    id_list_push(&requirements->lengths, 0);
    catch_up(requirements);
    for (uint32_t edge = 1; criterion.kind == CRITERION_EDGE && edge < tree->back_edges.count; edge++)
        key_of_back_edge(requirements, edge);
}

static void mark_parents(Requirements *requirements, IdSet nodes, bool mark) {
    for (uint32_t i = 0; i < nodes.count; i++)
        requirements->is_parent[requirements->tree->contexts.nodes[nodes.ids[i]].parent] = mark;
}

IdSet requirements_of(Requirements *requirements, const Execution *execution) {
    catch_up(requirements);
    bool only_leaves = requirements->criterion.kind == CRITERION_PATH;
    bool shortened = frames_kept(requirements->criterion) > 0;
    if (only_leaves)
        mark_parents(requirements, execution->used[USE_NODES], true);
    for (uint32_t i = 0; i < execution->used[USE_NODES].count; i++) {
        uint32_t node = execution->used[USE_NODES].ids[i];
        if (!requirements->is_parent[node])
            id_list_push(&requirements->scratch, shortened ? requirements->key_of_node.ids[node] : node);
    }
    if (only_leaves)
        mark_parents(requirements, execution->used[USE_NODES], false);
    for (uint32_t i = 0;
         requirements->criterion.kind == CRITERION_EDGE && i < execution->used[USE_BACK_EDGES].count; i++)
        id_list_push(&requirements->scratch,
                     key_of_back_edge(requirements, execution->used[USE_BACK_EDGES].ids[i]));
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

uint32_t *requirements_count_holders(Requirements *requirements, const Recording *recording,
                                     IdSet (*keys_of)(Requirements *, const Scope *)) {
    uint32_t *holders = NEW_ARRAY(uint32_t, requirements_paths(requirements)->count);
    const ScopeList *lists[] = {&recording->tests, &recording->classes};
    for (size_t list = 0; list < 2; list++) {
        for (uint32_t i = 0; i < lists[list]->count; i++) {
            IdSet keys = keys_of(requirements, &lists[list]->scopes[i]);
            for (uint32_t k = 0; k < keys.count; k++)
                holders[keys.ids[k]]++;
            id_set_release(&keys);
        }
    }
    return holders;
}
