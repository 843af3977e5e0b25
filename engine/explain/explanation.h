#pragma once

/* Why a plan runs or skips one test. */

#include "explain/plan_coverage.h"
#include "format/plan.h"
#include "model/input.h"

typedef struct {
    const Plan *plan;
    const Input *input;
    const char *name;
    const PlanEntry *entry; /* NULL if the plan does not name it */
    uint32_t test;          /* NO_TEST if it was not recorded */
    uint32_t position;      /* among the run lines, from 1; 0 if it has none */
    bool runs;
    IdSet unique;       /* if it runs: what no other running test covers */
    StandIns stand_ins; /* if it is skipped */
} Explanation;

/* `typed` is a test's name, which may leave out the package. Fails if it fits no test or several. */
bool explain_test(Explanation *explanation, const Plan *plan, const Input *input, const char *typed,
                  Error *error);
void explanation_release(Explanation *explanation);
