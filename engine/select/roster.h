#pragma once

/* Today's tests, each with one decision, out of any number of analyses. */

#include "select/analysis.h"
#include "select/decisions.h"

typedef struct {
    Suite suite;         /* the recorded tests less the removed, then the new ones; without requirements */
    Decision *decisions; /* by test */
    size_t cause_count;  /* the prospects' changes lie below it */
} Roster;

/* Finishes the analyses. The caller takes over the members. */
Roster roster_make(Analysis *analyses, size_t count);

/* Only its suite, without the new tests. The caller releases it. */
Suite roster_suite(const Analysis *analyses, size_t count);
