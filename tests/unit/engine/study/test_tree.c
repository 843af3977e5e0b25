#include "study/tree.h"

#include <criterion/criterion.h>
#include <math.h>

static TreeNode *tree_of(const double values[6]) {
    static Contender contenders[] = {
        {"a", "cost", ROLE_PAPER, true, true},   {"a", "ratio", ROLE_PAPER, true, true},
        {"b", "cost", ROLE_PAPER, true, true},   {"b", "ratio", ROLE_PAPER, true, true},
        {"c", "cost", ROLE_PAPER, true, true},   {"c", "ratio", ROLE_PAPER, true, true},
        {"best", "time", ROLE_OTHER, true, true}};
    StudyResult results[7] = {0};
    for (int c = 0; c < 7; c++)
        results[c].measures[MEASURE_CE] = c < 6 ? values[c] : 100;
    return tree_grow(&(Study){contenders, 7, &(StudyInput){.results = results}, .input_count = 1},
                     MEASURE_CE);
}

Test(study_tree, finds_an_interaction_and_groups_levels_that_are_not_neighbours) {
    TreeNode *root = tree_of((double[]){0.1, 0.9, 0.6, 0.9, 0.1, 0.9});
    cr_assert(root->left && root->left->left);
    cr_expect_eq(root->count, 6);
    cr_expect_eq(root->factor, FACTOR_METRIC);
    cr_expect_str_eq(root->levels[0], "cost");
    cr_expect_null(root->right->left);
    cr_expect_float_eq(root->right->mean, 0.9, 1e-12);

    const TreeNode *by_cost = root->left;
    cr_assert_eq(by_cost->level_count, 2);
    cr_expect_eq(by_cost->factor, FACTOR_TECHNIQUE);
    cr_expect_str_eq(by_cost->levels[0], "a");
    cr_expect_str_eq(by_cost->levels[1], "c");
    cr_expect_float_eq(by_cost->left->mean, 0.1, 1e-12);
    cr_expect_float_eq(by_cost->right->mean, 0.6, 1e-12);
    tree_free(root);
}

Test(study_tree, leaves_out_a_split_that_explains_under_one_percent) {
    TreeNode *root = tree_of((double[]){0.1, 0.9, 0.11, 0.9, 0.1, 0.91});
    cr_assert(root->left);
    cr_expect(!root->left->left && !root->right->left);
    tree_free(root);
}

Test(study_tree, equal_results_are_one_leaf_and_missing_ones_do_not_count) {
    TreeNode *root = tree_of((double[]){0.1, 0.1, 0.1, NAN, 0.1, 0.1});
    cr_expect_null(root->left);
    cr_expect_eq(root->count, 5);
    tree_free(root);
}
