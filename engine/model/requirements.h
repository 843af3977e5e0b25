#pragma once

/* Applies a criterion to what scopes reached. A requirement is a sequence of methods, known by a key that
 * is the same for all recordings that share the tree. Under `path` and `context` with no depth, the key is
 * the node. */

#include "model/criterion.h"
#include "model/recording.h"

typedef struct {
    const CallTree *tree;
    Criterion criterion;
    PathTable suffixes;
    IdList key_of_node, shortened, lengths; /* by node; by suffix, without its first frame; by suffix */
    IdList scratch;
    bool *is_parent;
    size_t marked_count;
} Requirements;

void requirements_init(Requirements *requirements, const CallTree *tree, Criterion criterion);
void requirements_release(Requirements *requirements);

/* The keys that one execution covered; that a scope covered every time; that it ever covered. */
IdSet requirements_of(Requirements *requirements, const Execution *execution);
IdSet requirements_stable(Requirements *requirements, const Scope *scope);
IdSet requirements_ever(Requirements *requirements, const Scope *scope);

/* The table whose nodes the keys are, for path_table_methods and call_tree_path_name. */
const PathTable *requirements_paths(const Requirements *requirements);
