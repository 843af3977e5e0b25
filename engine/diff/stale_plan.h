#pragma once

/* Whether a plan still does its job on the new night. */

#include "diff/nights.h"
#include "format/plan.h"

typedef struct {
    const char *name;
    KeepReason keep; /* why it must run now, whatever it covers */
    uint32_t missed; /* how many of the missed requirements it covers */
    char *example;   /* one of them, or NULL */
} NeededTest;

typedef struct {
    const char *noun;
    uint32_t requirement_count, covered_count;
    uint32_t missed_count; /* not covered, less the unstable and those that the plan gave up on purpose */
    NeededTest *needed;    /* skipped tests that should run, those that cover most first */
    uint32_t needed_count;
    uint32_t unnamed_count;  /* tests that the plan does not name, which run */
    uint32_t vanished_count; /* names in the plan that are no tests any more */
} Staleness;

/* A run under a plan lacks the skipped tests, so then the night before it is judged. Branches count only if
 * that night has them. */
Staleness plan_staleness(const Nights *nights, const Plan *plan, Criterion criterion);
void staleness_release(Staleness *staleness);
