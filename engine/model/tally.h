#pragma once

/* The totals of a recording. */

#include "model/criterion.h"
#include "model/recording.h"

enum { OUTCOME_NAME_COUNT = 5 };

typedef struct {
    struct {
        const char *name; /* as scope_outcome_name gives it */
        uint32_t count;
    } outcomes[OUTCOME_NAME_COUNT];
    uint32_t flaky_count;
    int kind_count;                         /* without the last if it has no branches */
    uint32_t reached[CRITERION_KIND_COUNT]; /* by any test or class set-up, in any run */
    uint32_t unstable_paths;                /* those that nothing reached every time */
    int64_t initializer_ns;
    NameTable modules, java_versions;
} Tally;

Tally tally_of(const Recording *recording);
void tally_release(Tally *tally);
