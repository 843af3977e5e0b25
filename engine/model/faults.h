#pragma once

/* Which tests find which faults, and how soon a list of tests finds them. import/fault_file.h reads them. */

#include "model/suite.h"

/* Only faults that some test of the suite finds are counted, and they have the ids below `count`. */
typedef struct {
    IdSet *found_by; /* by test */
    uint32_t test_count;
    uint32_t count;
    NameTable names;   /* by fault */
    uint32_t unplaced; /* further faults of the input, which it credits to no test of the suite */
} Faults;

/* Each fault stands for one broken build. No score is ever NaN. */
typedef struct {
    double found;
    double cost_ns, shared_ns; /* the second is part of the first */
    /* The mean share of all faults that is found while the list runs, by tests and by time. A fault counts
     * from the middle of the test that finds it, and a lost one never. */
    double apfd, apfd_cost;
    /* When the first test that finds any fault ends; 0 if none does. */
    double first_failure_ns;
    /* When a fault's first failing test ends, over the faults that are found. */
    double mean_failure_ns, median_failure_ns;
} FaultScore;

/* Scores the tests in the order given; order_regroup makes that the order in which they would run. */
FaultScore faults_score(const Faults *faults, const Suite *suite, const uint32_t *tests, uint32_t count);

/* The faults that none of the tests finds. */
IdSet faults_lost(const Faults *faults, const uint32_t *tests, uint32_t count);

typedef enum { BASELINE_ORIGINAL, BASELINE_RANDOM, BASELINE_FASTEST } Baseline;
enum { BASELINE_COUNT = BASELINE_FASTEST + 1, RANDOM_DRAWS = 100 };

/* Scores a choice that knows nothing of coverage: it goes through the tests in the baseline's order, takes
 * each that still fits the budget, and runs them as JUnit would. Random is the mean of RANDOM_DRAWS. */
FaultScore faults_score_baseline(const Faults *faults, const Suite *suite, Baseline baseline,
                                 int64_t budget_ns, uint64_t seed);

void faults_release(Faults *faults);
