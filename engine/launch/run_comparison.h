#pragma once

/* What a plan asked of a run, and what the run did. */

#include "format/schedule.h"
#include "model/recording.h"

typedef struct {
    uint32_t planned; /* the plan's tests that this run takes */
    uint32_t total;   /* all that the plan names */
    int64_t
        predicted_ns; /* tests, class set-up and shared costs; PLAN_COST_UNKNOWN if the plan has no times */
    int64_t full_ns;  /* the same for all of the plan's tests */
    int64_t predicted_shared_ns, full_shared_ns; /* the parts of those that are shared costs */
} Forecast;

Forecast forecast_schedule(const Schedule *schedule);

/* The names borrow from the plan or the recording. */
typedef struct {
    const char **names;
    size_t count, capacity;
} TestNames;

typedef struct {
    Forecast forecast;
    TestNames ran;        /* in the order that they started */
    TestNames unknown;    /* ran, and the plan does not name them */
    TestNames unwanted;   /* ran, though the plan leaves them out of this run */
    TestNames missing;    /* planned, and did not run */
    TestNames misordered; /* the fewest that would have to move to give the plan's order */
    bool regrouped;       /* the plan alternates between classes, which no runner can */
    bool reversed;        /* it ran under order=reversed, so its order is not judged */
    int64_t real_ns;
    const char *most_overdue; /* the test that exceeded its time in the plan by most, or NULL */
    int64_t overdue_ns;
} RunComparison;

/* `recording` is zeroed if nothing ran. */
void run_comparison_make(RunComparison *comparison, const Schedule *schedule, const Recording *recording);
void run_comparison_release(RunComparison *comparison);

/* Whether tests ran, or none was meant to. */
bool run_did_its_part(const RunComparison *comparison);

uint32_t recording_count_failed(const Recording *recording);
uint32_t recording_count_incomplete(const Recording *recording);

/* The tests that passed in one order and failed in the other. The caller frees `names`. */
TestNames recording_order_dependent_tests(const Recording *recording);

/* The time of all tests and class set-ups. */
int64_t recording_total_ns(const Recording *recording);
