#include "model/evaluation.h"

#include "model/metrics.h"
#include "support/memory.h"

#include <stdlib.h>
#include <string.h>

Evaluation evaluate_plan(const uint32_t *listed, uint32_t count, const Suite *suite, const Faults *faults,
                         uint64_t seed) {
    Evaluation evaluation = {.suite = suite, .faults = faults, .test_count = count};
    uint32_t *tests = NEW_ARRAY(uint32_t, count);
    memcpy(tests, listed, count * sizeof *tests);
    order_regroup(suite, tests, evaluation.test_count);
    evaluation.plan = faults_score(faults, suite, tests, evaluation.test_count);
    evaluation.lost = faults_lost(faults, tests, evaluation.test_count);
    int64_t budget_ns = selection_cost(suite, tests, evaluation.test_count);
    for (int i = 0; i < BASELINE_COUNT; i++)
        evaluation.baselines[i] = faults_score_baseline(faults, suite, (Baseline)i, budget_ns, seed);
    free(tests);
    return evaluation;
}

void evaluation_release(Evaluation *evaluation) {
    id_set_release(&evaluation->lost);
}
