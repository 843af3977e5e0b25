#pragma once

/* Branches that need no probe. If a branch is the only way into a block that cannot throw and that ends in
 * a decision, it was taken exactly when one of that decision's branches was. */

#include "flow/flow.h"

#define IMPLIES_NONE UINT32_MAX

typedef struct {
    uint32_t implies; /* the branch that was taken just before this one, or IMPLIES_NONE */
    bool is_implied;
} Implication;

/* Gives one for each branch, which the caller frees, or NULL if there is no memory. */
Implication *flow_find_implied(const Flow *flow, const ClassFile *class_file, const Member *method);
