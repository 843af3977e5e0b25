#pragma once

/* The one interface of every way to reduce or order a suite. */

#include "base/error.h"
#include "model/suite.h"

#include <signal.h>

typedef enum { BY_COST, BY_COVERAGE, BY_RATIO } Metric;
typedef enum { MINIMIZE_TIME, MINIMIZE_SIZE } Objective;

typedef struct {
    Metric metric;
    Objective objective;
    bool flat; /* prioritize the order as listed, not as JUnit would run it */
    bool has_budget;
    int64_t budget_ns;         /* set-up and kept tests included */
    double time_limit_seconds; /* 0 for the default effort, which is a count of work */
    bool quick;                /* a twentieth of the default effort, for figures on the side */
    uint64_t seed;
    const Suite *sites; /* for faults: the same tests, covering the places where one may lie */
    const volatile sig_atomic_t *interrupted; /* may be NULL; once set, return the best so far */
    void (*progress)(const char *line);       /* may be NULL */
} SolveOptions;

typedef struct {
    uint32_t *tests; /* indexes into the suite, in order; the caller frees it */
    uint32_t count;
    bool optimal;    /* proved, for the options' objective */
    bool least_size; /* proved to have the fewest tests */
    bool has_lower_bound;
    int64_t lower_bound; /* nanoseconds or tests, as the objective is */
} Solution;

/* Fails only by refusing an input, with the reason and the alternative. */
typedef bool SolveFunction(const Suite *suite, const SolveOptions *options, Solution *solution, Error *error);

/* A reduction holds every kept test and whole ordered classes, and covers every requirement unless there
 * is a budget. An order is a permutation unless there is a budget. Either function may be NULL. */
typedef struct {
    const char *name;
    const char *summary;
    bool uses_metric;
    SolveFunction *reduce;
    SolveFunction *prioritize;
} Technique;
