#pragma once

/* What a plan finds, beside choices that take no more time. */

#include "model/faults.h"

typedef struct {
    const Suite *suite;
    const Faults *faults;
    uint32_t test_count; /* that the plan runs */
    FaultScore plan;
    FaultScore baselines[BASELINE_COUNT];
    IdSet lost;
} Evaluation;

/* The tests that a plan runs are scored in the order in which JUnit would run them. */
Evaluation evaluate_plan(const uint32_t *listed, uint32_t count, const Suite *suite, const Faults *faults,
                         uint64_t seed);
void evaluation_release(Evaluation *evaluation);
