#pragma once

/* All that changed between the baseline and the new night. */

#include "diff/outcomes.h"
#include "diff/requirement_change.h"
#include "diff/slower.h"
#include "diff/stability.h"
#include "diff/stale_plan.h"
#include "diff/uncovered.h"

typedef enum { CHECK_SLOWER, CHECK_UNCOVERED, CHECK_FAILED, CHECK_PATHS, CHECK_FLAKY, CHECK_STALE } Check;
enum { CHECK_COUNT = CHECK_STALE + 1 };

/* As --fail-on writes them. */
extern const char *const check_names[CHECK_COUNT];

typedef struct {
    Thresholds thresholds;
    bool fail_on[CHECK_COUNT];
    const Criterion *criterion; /* to compare besides paths, and to judge the plan by; may be NULL */
    const Plan *plan;           /* may be NULL */
    const char *plan_path;
} DiffOptions;

typedef struct {
    const Nights *nights;
    DiffOptions options;
    Timing timing;
    Outcomes outcomes;
    bool has_paths; /* on both sides; otherwise the next three are empty */
    CoverageChange paths;
    Forks forks;
    Uncovered uncovered;
    Staleness staleness;
    RequirementChange requirements; /* under the options' criterion */
} Diff;

/* The nights must be sealed. With a single night only the plan is judged. */
Diff compare_nights(const Nights *nights, DiffOptions options);
void diff_release(Diff *diff);

/* Whether the check is among `fail_on` and found something; whether any did. */
bool check_fails(const Diff *diff, Check check);
bool diff_fails(const Diff *diff);
