#include "study/tree.h"

#include "support/memory.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define LEAST_IMPROVEMENT 0.01
#define ROUNDING_ERROR 1e-18

const char *const factor_names[2] = {"technique", "metric"};

typedef struct {
    const char *levels[2]; /* by factor */
    double value;
} Sample;

typedef struct {
    const char *name;
    double sum;
    uint32_t count;
} Level;

typedef struct {
    Factor factor;
    Level *levels; /* by rising mean */
    uint32_t left_count;
    double improvement;
} Split;

static double mean_of(const Sample *samples, uint32_t count) {
    double sum = 0;
    for (uint32_t i = 0; i < count; i++)
        sum += samples[i].value;
    return count ? sum / count : 0;
}

static int compare_means(const void *a, const void *b) {
    const Level *left = a, *right = b;
    double difference = left->sum / left->count - right->sum / right->count;
    return difference != 0 ? (difference > 0) - (difference < 0) : strcmp(left->name, right->name);
}

static uint32_t sum_levels(const Sample *samples, uint32_t count, Factor factor, Level *levels) {
    uint32_t level_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t at = 0;
        while (at < level_count && strcmp(levels[at].name, samples[i].levels[factor]) != 0)
            at++;
        level_count += at == level_count;
        levels[at] =
            (Level){samples[i].levels[factor], levels[at].sum + samples[i].value, levels[at].count + 1};
    }
    qsort(levels, level_count, sizeof *levels, compare_means);
    return level_count;
}

/* With the levels in order of their means, the best of all two-way groupings is a cut in that order. */
static Split best_split(const Sample *samples, uint32_t count, Factor factor) {
    Split split = {.factor = factor, .levels = NEW_ARRAY(Level, count)};
    uint32_t level_count = sum_levels(samples, count, factor, split.levels);
    double mean = mean_of(samples, count), left_sum = 0, left_size = 0;
    for (uint32_t cut = 1; cut < level_count; cut++) {
        left_sum += split.levels[cut - 1].sum;
        left_size += split.levels[cut - 1].count;
        double excess = left_sum - left_size * mean;
        double improvement = excess * excess * count / (left_size * (count - left_size));
        if (improvement > split.improvement) {
            split.improvement = improvement;
            split.left_count = cut;
        }
    }
    return split;
}

/* Records the split in the node, moves its left samples to the front, and returns how many they are. */
static uint32_t apply_split(TreeNode *node, const Split *split, Sample *samples) {
    node->factor = split->factor;
    node->level_count = split->left_count;
    node->levels = NEW_ARRAY(const char *, split->left_count);
    uint32_t left = 0;
    for (uint32_t level = 0; level < split->left_count; level++) {
        node->levels[level] = split->levels[level].name;
        for (uint32_t i = left; i < node->count; i++) {
            Sample sample = samples[i];
            if (strcmp(sample.levels[split->factor], node->levels[level]) == 0) {
                samples[i] = samples[left];
                samples[left++] = sample;
            }
        }
    }
    return left;
}

static TreeNode *grow(Sample *samples, uint32_t count, double threshold) {
    TreeNode *node = NEW_ARRAY(TreeNode, 1);
    *node = (TreeNode){.mean = mean_of(samples, count), .count = count};
    Split by_technique = best_split(samples, count, FACTOR_TECHNIQUE);
    Split by_metric = best_split(samples, count, FACTOR_METRIC);
    const Split *split = by_metric.improvement > by_technique.improvement ? &by_metric : &by_technique;
    if (split->improvement >= threshold) {
        uint32_t left = apply_split(node, split, samples);
        node->left = grow(samples, left, threshold);
        node->right = grow(samples + left, count - left, threshold);
    }
    free(by_technique.levels);
    free(by_metric.levels);
    return node;
}

TreeNode *tree_grow(const Study *study, Measure measure) {
    Sample *samples = NEW_ARRAY(Sample, (size_t)study->input_count * study->contender_count);
    uint32_t count = 0;
    for (uint32_t c = 0; c < study->contender_count; c++) {
        const Contender *contender = &study->contenders[c];
        for (uint32_t i = 0; contender->role == ROLE_PAPER && i < study->input_count; i++) {
            double value = study->inputs[i].results[c].measures[measure];
            if (!isnan(value))
                samples[count++] = (Sample){{contender->technique, contender->by}, value};
        }
    }
    double mean = mean_of(samples, count), squared_error = 0;
    for (uint32_t i = 0; i < count; i++)
        squared_error += (samples[i].value - mean) * (samples[i].value - mean);
    TreeNode *root = grow(samples, count, fmax(squared_error * LEAST_IMPROVEMENT, ROUNDING_ERROR));
    free(samples);
    return root;
}

void tree_free(TreeNode *node) {
    if (!node)
        return;
    tree_free(node->left);
    tree_free(node->right);
    free(node->levels);
    free(node);
}
