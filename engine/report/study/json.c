#include "support/json.h"
#include "report/study/formats.h"
#include "study/tree.h"

static json_t *contender_json(const Contender *contender) {
    json_t *object = json_object();
    json_put(object, "algorithm", json_text(contender->technique));
    json_put(object, "by", json_text(*contender->by ? contender->by : NULL));
    return object;
}

static json_t *result_json(const Study *study, uint32_t input, uint32_t contender) {
    const StudyResult *result = &study->inputs[input].results[contender];
    json_t *object = contender_json(&study->contenders[contender]);
    for (Measure measure = 0; measure < study_measure_limit(study); measure++)
        json_put(object, measure_names[measure].key, json_figure(result->measures[measure]));
    bool reduced = result_did(result, TASK_REDUCE);
    json_put(object, "reduced_tests", reduced ? json_integer(result->reduced_size) : json_null());
    json_put(object, "reduced_shared_ms", reduced ? json_ms(result->reduced_shared_ns) : json_null());
    json_put(object, "reduced_cost_ms", reduced ? json_ms(result->reduced_cost_ns) : json_null());
    json_put(object, "tests_over_dgr",
             reduced ? json_integer(study_size_over_dgr(study, input, contender)) : json_null());
    json_put(object, "least_size", json_boolean(result->proved_least_size));
    json_t *trials = json_object();
    for (int task = 0; task < TASK_COUNT; task++) {
        json_t *times = json_array();
        for (uint32_t trial = 0; trial < result->timings[task].count; trial++)
            json_push(times, json_ms(result->timings[task].ns[trial]));
        json_put(trials, task_names[task], times);
    }
    json_put(object, "trials_ms", trials);
    json_put(object, "refused", json_text(result->refusal));
    return object;
}

static json_t *input_json(const Study *study, uint32_t index) {
    const StudyInput *input = &study->inputs[index];
    json_t *object = json_object(), *results = json_array();
    json_put(object, "name", json_text(input->name));
    json_put(object, "total_tests", json_integer(input->test_count));
    json_put(object, "requirements", json_integer(input->requirement_count));
    json_put(object, "total_cost_ms", json_ms(input->cost_ns));
    json_put(object, "total_shared_ms", json_ms(input->shared_ns));
    for (uint32_t c = 0; c < study->contender_count; c++)
        json_push(results, result_json(study, index, c));
    json_put(object, "results", results);
    return object;
}

static json_t *averages_json(const Study *study, uint32_t contender) {
    json_t *object = contender_json(&study->contenders[contender]);
    for (Measure measure = 0; measure < study_measure_limit(study); measure++)
        json_put(object, measure_names[measure].key, json_figure(study_average(study, contender, measure)));
    return object;
}

static json_t *losses_json(const Study *study, uint32_t contender) {
    static const char *const baselines[] = {"original", "reversed"};
    json_t *object = contender_json(&study->contenders[contender]);
    for (size_t b = 0; b < 2; b++) {
        json_t *names = json_array();
        for (uint32_t i = 0; i < study->input_count; i++) {
            if (study_loses_to(study, i, contender, baselines[b]))
                json_push(names, json_text(study->inputs[i].name));
        }
        json_put(object, baselines[b], names);
    }
    return object;
}

static json_t *optimality_json(const Study *study, uint32_t contender) {
    Optimality counts = study_optimality(study, contender);
    json_t *object = contender_json(&study->contenders[contender]);
    json_put(object, "least", json_integer(counts.least));
    json_put(object, "not_least", json_integer(counts.not_least));
    json_put(object, "unknown", json_integer(counts.unknown));
    json_put(object, "proved", json_integer(counts.proved));
    return object;
}

static json_t *tree_json(const TreeNode *node) {
    json_t *object = json_object();
    json_put(object, "mean", json_figure(node->mean));
    json_put(object, "count", json_integer(node->count));
    if (!node->left)
        return object;
    json_t *levels = json_array();
    for (uint32_t i = 0; i < node->level_count; i++)
        json_push(levels, json_text(node->levels[i]));
    json_put(object, "factor", json_text(factor_names[node->factor]));
    json_put(object, "levels", levels);
    json_put(object, "left", tree_json(node->left));
    json_put(object, "right", tree_json(node->right));
    return object;
}

static json_t *trees_json(const Study *study) {
    json_t *object = json_object();
    for (Measure measure = MEASURE_RFFT; measure <= MEASURE_CE; measure++) {
        TreeNode *tree = tree_grow(study, measure);
        json_put(object, measure_names[measure].key, tree_json(tree));
        tree_free(tree);
    }
    return object;
}

void study_write_json(FILE *out, const Study *study) {
    json_t *averages = json_array(), *losses = json_array(), *sizes = json_array(), *inputs = json_array();
    for (uint32_t c = 0; c < study->contender_count; c++) {
        const Contender *contender = &study->contenders[c];
        json_push(averages, averages_json(study, c));
        if (contender->prioritizes)
            json_push(losses, losses_json(study, c));
        if (contender->reduces)
            json_push(sizes, optimality_json(study, c));
    }
    for (uint32_t i = 0; i < study->input_count; i++)
        json_push(inputs, input_json(study, i));

    json_t *root = json_object();
    json_put(root, "averages", averages);
    json_put(root, "loses_to", losses);
    json_put(root, "sizes", sizes);
    json_put(root, "trees", trees_json(study));
    json_put(root, "inputs", inputs);
    json_print(out, root);
}
