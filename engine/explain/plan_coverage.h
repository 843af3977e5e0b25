#pragma once

/* Who covers what when only some of a suite's tests run. */

#include "model/suite.h"

typedef struct {
    const Suite *suite;
    bool *runs;         /* by test */
    bool *class_runs;   /* by class */
    uint32_t *holders;  /* by requirement: how many tests and class set-ups of the whole suite cover it */
    uint32_t *by_setup; /* by requirement: a test that runs, in a class whose set-up covers it, or NO_TEST */
    size_t *first;      /* runners[first[r]] up to runners[first[r + 1]] are the running tests that cover r */
    uint32_t *runners;  /* the widest first */
} PlanCoverage;

#define NO_TEST UINT32_MAX

PlanCoverage plan_coverage_of(const Suite *suite, const uint32_t *tests, uint32_t count);
void plan_coverage_release(PlanCoverage *coverage);

bool plan_covers(const PlanCoverage *coverage, uint32_t requirement);

/* How many of the test's own requirements no other test of the suite covers, and no other that runs. */
uint32_t count_unique(const PlanCoverage *coverage, uint32_t test);
uint32_t count_unique_in_plan(const PlanCoverage *coverage, uint32_t test);

/* What would be lost if the test, which runs, were dropped too. */
IdSet covered_only_by(const PlanCoverage *coverage, uint32_t test);

typedef struct {
    IdList tests;  /* a few that run, the most useful first */
    IdList shares; /* how many of the requirements each adds to those before it */
    IdSet missed;  /* what no running test covers */
    uint32_t requirement_count;
} StandIns;

/* For a skipped test. If its class does not run at all, the set-up's requirements count as the test's. */
StandIns stand_ins_for(const PlanCoverage *coverage, uint32_t test);
void stand_ins_release(StandIns *stand_ins);
