#pragma once

/* Tests and classes that are slower beyond noise. Times leave out what was spent waiting for a processor or
 * the garbage collector. */

#include "diff/forks.h"
#include "diff/nights.h"
#include "diff/noise.h"

typedef struct {
    ScopeKey key;
    double old_ms, new_ms;
    Judgement judgement;
    /* The likely causes, which causes.h fills in. */
    Forks forks;
    IdList changed_methods;
} Slowdown;

/* Those that lost most time come first. */
typedef struct {
    Slowdown *items;
    size_t count, capacity;
} Slowdowns;

typedef struct {
    Slowdowns tests;
    Slowdowns classes; /* by their set-up and those of their tests that are not slower themselves; once-only
                          work too */
    double machine_factor; /* how much slower the new night's machine was */
    double waited_share;   /* of the new night's time */
} Timing;

Timing compare_times(const Nights *nights, Thresholds thresholds);

/* Once the causes are known, holds the slowdowns that have none to the strict limit. */
void timing_drop_doubtful(Timing *timing);

void timing_release(Timing *timing);
