#pragma once

/* Applies a criterion to what scopes reached. A requirement is known by a key that is the same for all
 * recordings that share the tree. Under `path` or `context` alone, with no depth, the key is the node. */

#include "model/branch_keys.h"
#include "model/call_keys.h"

typedef struct {
    const CallTree *tree;
    Criterion criterion;
    CallKeys calls[CRITERION_BRANCH];
    uint32_t call_count,
        part_count; /* a part for each kind of the criterion: those of calls, then branches */
    IdList scratch;
} Requirements;

void requirements_init(Requirements *requirements, const CallTree *tree, Criterion criterion);
void requirements_release(Requirements *requirements);

/* Nothing that the scope covered can be missing. */
bool requirements_are_complete(const Requirements *requirements, const Scope *scope);

/* The keys that one execution covered; that a scope covered every time; that it ever covered. */
IdSet requirements_of(Requirements *requirements, const Execution *execution);
IdSet requirements_stable(Requirements *requirements, const Scope *scope);
IdSet requirements_ever(Requirements *requirements, const Scope *scope);

/* By key, how many tests, class set-ups and pieces of once-only work have it in `keys_of`, one of the two
 * functions above. The recording must have been loaded before requirements_init. The caller frees the counts.
 */
uint32_t *requirements_count_holders(Requirements *requirements, const Recording *recording,
                                     IdSet (*keys_of)(Requirements *, const Scope *));

/* Keys are below this, and not all numbers are keys. It grows only if the tree does. */
uint32_t requirements_key_count(const Requirements *requirements);

/* Every key, kind by kind and sorted by frames, which does not depend on what ran first. The caller releases
 * it. */
IdList requirements_in_order(const Requirements *requirements);

typedef struct {
    CriterionKind kind;
    const PathTable *paths; /* NULL for a branch */
    uint32_t id;            /* a node of `paths`, or a branch key */
    uint32_t method;        /* where it ends */
} Requirement;

Requirement requirement_at(const Requirements *requirements, uint32_t key);

/* Frames split by ';'; a branch is its method's frame and a label. The caller frees it. */
char *requirement_name(const Requirements *requirements, uint32_t key);
