#pragma once

#include "model/suite.h"

/* Cycles with the seed through every mix of classes, set-up, ordered classes and kept tests. */
Suite varied_suite(uint64_t seed, uint32_t most_tests);

/* Each requirement has two to four tests, which leaves little for presolve. Half have nested class set-up. */
Suite knotty_suite(uint64_t seed, uint32_t test_count, uint32_t requirement_count);

/* Three of them: contexts that whole classes use, one each, or else costs that any tests share. */
void add_shared_costs(Suite *suite, uint64_t seed, bool nested);

/* What trying every selection finds. */
typedef struct {
    int64_t least_time;
    int64_t least_size;
    uint32_t most_within_budget;
} Optima;

/* For at most 16 tests, 64 requirements and 64 classes. */
Optima brute_force(const Suite *suite, int64_t budget_ns);
