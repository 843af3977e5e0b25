#pragma once

/* Greedy passes over a choice. They take near-linear time and finish even when the effort is spent. */

#include "solve/best/choice.h"

/* How far a pass may go. */
typedef struct {
    int64_t cost;      /* the most that the choice may cost */
    int64_t uncovered; /* the weight that may stay uncovered */
} Allowance;

#define COVER_ALL ((Allowance){INT64_MAX, 0})

/* Adds the affordable column of highest merit until little enough is uncovered. `barred` may be NULL. */
void greedy_fill(Choice *choice, Allowance allowance, const bool *barred);

/* Removes the column of least merit, while the choice costs too much or can spare the weight. */
void greedy_shed(Choice *choice, Allowance allowance);

/* Makes the choice a cover with no spare column, and stores it in `best` if it is cheaper. */
void greedy_complete(Choice *choice, Cover *best);
