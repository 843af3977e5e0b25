#include "model/evaluation.h"

#include "model/metrics.h"
#include "model/plans.h"

#include <stdlib.h>

Evaluation evaluate_plan(const Plan *plan, const Suite *suite, const Faults *faults, uint64_t seed) {
    Evaluation evaluation = {.suite = suite, .faults = faults};
    uint32_t *tests = plan_tests_to_run(plan, suite, &evaluation.test_count);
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
