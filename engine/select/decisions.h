#pragma once

/* Whether each recorded test must run, why, and what it could show. */

#include "select/impact/impact.h"

/* A guess at how likely a test is to fail if one particular change is wrong. */
typedef struct {
    uint32_t change; /* a root cause, or NO_CAUSE for a doubt about the test itself */
    double chance;
} Prospect;

typedef struct {
    char *because; /* NULL if it need not run */
    const char *rule;
    const char *change; /* what the reason starts from, if it is a change; the impact owns it */
    bool forced;        /* it runs whatever the budget */
    bool in_order;      /* it keeps its recorded order among the others that do */
    Prospect *prospects;
    size_t prospect_count, prospect_capacity;
} Decision;

/* Fills one zeroed decision for each recorded test that is wanted. */
void decisions_make(Decision *decisions, const Impact *impact, const bool *wanted);

void decision_add_prospect(Decision *decision, uint32_t change, double chance);

/* Selects all of an ordered class, or none. */
void decisions_complete_ordered_classes(Decision *decisions, const Suite *suite);
