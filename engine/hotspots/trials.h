#pragma once

/* The lists that come from trying changes. */

#include "hotspots/list.h"
#include "hotspots/what_if.h"

typedef struct {
    WhatIf *what_if;
    const Suite *suite;
    IdSet always;       /* the tests that run after any change */
    size_t limit;       /* the most items in a list */
    size_t most_trials; /* for each list */
} Trials;

/* The targets whose change would run the most time. One that runs only what always runs is left out. */
HotspotList trials_find_costliest(const Trials *trials, TargetKind kind);

/* The mean over the methods that were tried. */
typedef struct {
    size_t method_count, tried_count;
    int64_t time_ns;
    int64_t direct_ns; /* what the tests that ran the method add to those that always run */
} TypicalEdit;

/* The reasons that carry an edit beyond the tests that ran it, by the time that they add to the mean. */
HotspotList trials_find_links(const Trials *trials, TypicalEdit *edit);
