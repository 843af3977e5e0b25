#pragma once

/* The once-only work that each recorded test needs: itself, through the classes around it, and through other
 * such work. Pieces of work are numbered through the recording's `once`, its initializers and its loadings.
 */

#include "model/recording.h"

typedef struct {
    const Recording *recording;
    uint32_t work_count, first_loading;
    double loading_scale;      /* what is left of a loading's time without probes */
    bool *priced_jvms;         /* those whose loadings count */
    uint32_t *initializer_of;  /* by method: that of its class, if tests pay for it, or NO_SCOPE */
    IdSet *of_work, *of_class; /* what each needs directly */
    bool *marks;
} Needs;

Needs needs_of(const Recording *recording);
void needs_release(Needs *needs);

/* The caller releases the set. */
IdSet needs_of_test(Needs *needs, const Scope *test);
