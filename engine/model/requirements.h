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

/* By key, how many tests and class set-ups have it in `keys_of`, one of the two functions above. The
 * recording must have been loaded before requirements_init. The caller frees the counts. */
uint32_t *requirements_count_holders(Requirements *requirements, const Recording *recording,
                                     IdSet (*keys_of)(Requirements *, const Scope *));

/* The table whose nodes the keys are, for path_table_methods and call_tree_path_name. It grows only if the
 * tree does. */
const PathTable *requirements_paths(const Requirements *requirements);
