#pragma once

/* Depth-first order with siblings sorted by frame, which does not depend on what ran first. */

#include "model/call_tree.h"

typedef struct {
    uint32_t *rank;    /* by node */
    uint32_t *node_at; /* by rank */
    uint32_t *depth;   /* by node; the root's is 0 */
} TreeOrder;

TreeOrder tree_order_of(const CallTree *tree, const PathTable *paths);
void tree_order_release(TreeOrder *order);

/* Rearranges distinct nodes in place. */
void tree_order_sort(const TreeOrder *order, uint32_t *nodes, uint32_t count);
