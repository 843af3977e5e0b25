#pragma once

/* Turns calls into the requirements of one kind. Each is a sequence of methods, and its key is its node in a
 * table. Under `path` and `context` with no depth, that table is the tree's own. */

#include "model/criterion.h"
#include "model/recording.h"

typedef struct {
    const CallTree *tree;
    CriterionKind kind;
    uint32_t frames_kept; /* 0 for all of them */
    PathTable suffixes;
    IdList key_of_node, shortened, lengths; /* by node; by suffix, without its first frame; by suffix */
    bool *is_parent;
    size_t marked_count;
} CallKeys;

void call_keys_init(CallKeys *keys, const CallTree *tree, CriterionKind kind, uint32_t depth);
void call_keys_release(CallKeys *keys);

/* Appends those that the execution covered, some of them more than once. */
void call_keys_list(CallKeys *keys, const Execution *execution, IdList *list);

/* It grows only if the tree does. */
const PathTable *call_keys_paths(const CallKeys *keys);
