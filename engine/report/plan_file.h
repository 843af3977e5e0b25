#pragma once

/* Writes plans; format/plan.h reads them. */

#include "format/plan.h"
#include "model/suite.h"

typedef struct {
    const Suite *suite;
    const uint32_t *tests; /* those to run, in order; the suite's others are skipped */
    uint32_t count;
    const char *const *because; /* by the suite's index; the array and each reason may be NULL */
    const PlanNote *notes;      /* written as `# key: value` under the header, unless the value is NULL */
    size_t note_count;
    const char *const *rules; /* as `because` is: the rule of select behind each reason */
    const bool *unnamed;      /* by the suite's index, or NULL: those to run that get no line */
} PlanDraft;

/* Replaces the file atomically. A test whose name cannot stand on a line is left out, so it runs. */
bool plan_write(const PlanDraft *draft, const char *path, Error *error);
