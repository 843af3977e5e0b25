#pragma once

/* Tests that came, went, or ended differently. A class is listed when its own set-up or tear-down fails. */

#include "diff/nights.h"

typedef enum {
    NEWLY_FAILING, /* or cut short */
    NEWLY_FLAKY,
    STILL_FAILING,
    FIXED,
    NEWLY_SKIPPED,
    ADDED,
    REMOVED,
} TestChange;
enum { TEST_CHANGE_COUNT = REMOVED + 1 };

typedef struct {
    Names lists[TEST_CHANGE_COUNT];
    uint32_t incomplete_count; /* on the new night */
} Outcomes;

Outcomes compare_outcomes(const Nights *nights);
void outcomes_release(Outcomes *outcomes);
