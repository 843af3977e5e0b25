#include "report/study/plots.h"
#include "study/tree.h"

enum { LEAF_WIDTH = 84, LEVEL_HEIGHT = 52, MARGIN_X = 40, MARGIN_TOP = 24, MARGIN_BOTTOM = 38 };

static int count_leaves(const TreeNode *node) {
    return node->left ? count_leaves(node->left) + count_leaves(node->right) : 1;
}

static int depth_of(const TreeNode *node) {
    if (!node->left)
        return 0;
    int left = depth_of(node->left), right = depth_of(node->right);
    return 1 + (left > right ? left : right);
}

/* Leaves stand side by side from `*next_x`, and a split stands midway above its children. Returns its x. */
static int draw_node(FILE *out, const TreeNode *node, int y, int *next_x) {
    if (!node->left) {
        int x = *next_x;
        *next_x += LEAF_WIDTH;
        fprintf(out,
                "<text class=\"middle strong\" x=\"%d\" y=\"%d\">%.4f</text>"
                "<text class=\"middle\" x=\"%d\" y=\"%d\">n = %u</text>\n",
                x, y + 15, node->mean, x, y + 29, node->count);
        return x;
    }
    /* A branch to a split stops short of that split's label. */
    int left = draw_node(out, node->left, y + LEVEL_HEIGHT, next_x);
    int right = draw_node(out, node->right, y + LEVEL_HEIGHT, next_x);
    fprintf(out, "<path class=\"stroke\" d=\"M%d %dV%dH%dV%d\"/>", left,
            y + LEVEL_HEIGHT - (node->left->left ? 20 : 0), y, right,
            y + LEVEL_HEIGHT - (node->right->left ? 20 : 0));
    int x = (left + right) / 2;
    fprintf(out, "<text class=\"middle split\" x=\"%d\" y=\"%d\">%s:", x, y - 6, factor_names[node->factor]);
    for (uint32_t i = 0; i < node->level_count; i++)
        fprintf(out, "%s %s", i ? "," : "", node->levels[i]);
    fputs("</text>\n", out);
    return x;
}

void plot_tree(FILE *out, const Study *study, Measure measure) {
    TreeNode *tree = tree_grow(study, measure);
    int width = count_leaves(tree) * LEAF_WIDTH + MARGIN_X;
    const char *label = measure_names[measure].label;
    fprintf(out,
            "<figure><figcaption><b>%s</b></figcaption>\n"
            "<svg width=\"%d\" viewBox=\"0 0 %d %d\" role=\"img\" aria-label=\"Regression tree of %s\">\n",
            label, width, width, MARGIN_TOP + depth_of(tree) * LEVEL_HEIGHT + MARGIN_BOTTOM, label);
    int next_x = (LEAF_WIDTH + MARGIN_X) / 2;
    draw_node(out, tree, MARGIN_TOP, &next_x);
    fputs("</svg></figure>\n", out);
    tree_free(tree);
}
