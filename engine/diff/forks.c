#include "diff/forks.h"

#include "support/memory.h"

#include <stdlib.h>

static Prong branch_of(const CallTree *tree, uint32_t leaf, IdSet other_nodes, bool lost) {
    const Node *nodes = tree->contexts.nodes;
    uint32_t shared = leaf, callee = NO_METHOD;
    while (shared != ROOT_NODE && !id_set_has(other_nodes, shared)) {
        callee = nodes[shared].method;
        shared = nodes[shared].parent;
    }
    return (Prong){nodes[shared].method, callee, lost, 1, leaf};
}

static int descending(uint32_t a, uint32_t b) {
    return (a < b) - (a > b);
}

static int compare_calls(const Prong *a, const Prong *b) {
    if (a->caller != b->caller)
        return descending(b->caller, a->caller);
    if (a->lost != b->lost)
        return descending(a->lost, b->lost);
    return a->paths != b->paths ? descending(a->paths, b->paths) : descending(b->callee, a->callee);
}

static int compare_branches(const void *left, const void *right) {
    const Prong *a = left, *b = right;
    int order = compare_calls(a, b);
    return order ? order : descending(b->example, a->example);
}

/* Branches come with one path each, and leave with one entry for each call. */
static size_t merge_branches(Prong *branches, size_t count) {
    qsort(branches, count, sizeof *branches, compare_branches);
    size_t merged = 0;
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && compare_calls(&branches[first], &branches[end]) == 0)
            end++;
        branches[merged] = branches[first];
        branches[merged++].paths = (uint32_t)(end - first);
    }
    qsort(branches, merged, sizeof *branches, compare_branches);
    return merged;
}

static bool lost_a_call_by_an_edit(const Fork *fork) {
    return fork->changed && fork->lost > fork->extended;
}

static int compare_forks(const void *left, const void *right) {
    const Fork *a = left, *b = right;
    if (lost_a_call_by_an_edit(a) != lost_a_call_by_an_edit(b))
        return lost_a_call_by_an_edit(a) ? -1 : 1;
    if (a->lost - a->extended != b->lost - b->extended)
        return descending(a->lost - a->extended, b->lost - b->extended);
    int order = descending(a->lost + a->gained, b->lost + b->gained);
    return order ? order : descending(b->branches->caller, a->branches->caller);
}

Forks forks_of(const CallTree *tree, PathChange change) {
    Prong *branches = NEW_ARRAY(Prong, (size_t)change.lost.count + change.gained.count);
    size_t count = 0;
    for (uint32_t i = 0; i < change.lost.count; i++)
        branches[count++] = branch_of(tree, change.lost.ids[i], change.new_nodes, true);
    for (uint32_t i = 0; i < change.gained.count; i++)
        branches[count++] = branch_of(tree, change.gained.ids[i], change.old_nodes, false);
    count = merge_branches(branches, count);

    Forks forks = {.forks = NEW_ARRAY(Fork, count), .branches = branches};
    for (size_t i = 0; i < count; i++) {
        if (i == 0 || branches[i].caller != branches[i - 1].caller)
            forks.forks[forks.count++] = (Fork){
                .branches = &branches[i], .changed = id_set_has(change.changed_methods, branches[i].caller)};
        Fork *fork = &forks.forks[forks.count - 1];
        fork->branch_count++;
        *(branches[i].lost ? &fork->lost : &fork->gained) += branches[i].paths;
        if (branches[i].lost && branches[i].callee == NO_METHOD)
            fork->extended = branches[i].paths;
    }
    qsort(forks.forks, forks.count, sizeof(Fork), compare_forks);
    return forks;
}

void forks_release(Forks *forks) {
    free(forks->forks);
    free(forks->branches);
    *forks = (Forks){0};
}

IdSet nodes_above(const CallTree *tree, IdSet leaves) {
    bool *seen = NEW_ARRAY(bool, tree->contexts.count);
    IdList nodes = {0};
    for (uint32_t i = 0; i < leaves.count; i++) {
        for (uint32_t node = leaves.ids[i]; node != ROOT_NODE && !seen[node];
             node = tree->contexts.nodes[node].parent) {
            seen[node] = true;
            id_list_push(&nodes, node);
        }
    }
    free(seen);
    return (IdSet){nodes.ids, ids_sort_unique(nodes.ids, nodes.count)};
}
