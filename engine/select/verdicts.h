#pragma once

/* Whether each recorded test must run, why, and what it could show. */

#include "model/suite.h"
#include "select/spread.h"

/* A guess at how likely a test is to fail if one particular change is wrong. */
typedef struct {
    uint32_t change; /* a root cause, or NO_CAUSE for a doubt about the test itself */
    double chance;
} Prospect;

typedef struct {
    char *because; /* NULL if it need not run */
    bool forced;   /* it runs whatever the budget */
    bool removed;
    Prospect *prospects;
    size_t prospect_count, prospect_capacity;
} Verdict;

/* The suite's tests are the recording's. Fills one zeroed verdict for each. */
void verdicts_make(Verdict *verdicts, const Suite *suite, Spread *spread, const Impact *impact);

void verdict_add_prospect(Verdict *verdict, uint32_t change, double chance);

/* Selects all of an ordered class, or none. */
void verdicts_complete_ordered_classes(Verdict *verdicts, const Suite *suite);
