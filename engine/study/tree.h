#pragma once

/* A regression tree that explains one measure of the paper's twelve by technique and by metric. */

#include "study/study.h"

typedef enum { FACTOR_TECHNIQUE, FACTOR_METRIC } Factor;
extern const char *const factor_names[2];

typedef struct TreeNode {
    double mean;
    uint32_t count; /* of results, one for each contender and input */

    /* A leaf has no children. Otherwise the results with one of `levels` go left, to the lower mean. */
    struct TreeNode *left, *right;
    Factor factor;
    const char **levels;
    uint32_t level_count;
} TreeNode;

/* Recursive partitioning: each split is the one that removes the most squared error, if that is at least 1%
 * of the root's. */
TreeNode *tree_grow(const Study *study, Measure measure);
void tree_free(TreeNode *node);
