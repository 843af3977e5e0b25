#pragma once

/* Who reads and writes each piece of state, in all the recordings of a baseline. */

#include "select/analysis.h"

#define RULE_NEW_SHARING "new-sharing"

/* A piece of state in one analysis. A file is several subjects if JVMs saw it differ. */
typedef struct {
    IdList readers, writers; /* actors */
    uint32_t subject;
} View;

typedef struct {
    Analysis *analyses;
    size_t count;
    NameTable states; /* all that some test wrote, and that fills itself nowhere */
    View *views;      /* by state, then by analysis */
} SharedViews;

/* Borrows the analyses. */
/* A run of a few tests cannot show that a field is a pool or a cache, but a larger one may have. */
void shared_usages_raise(Analysis *analyses, size_t count);

SharedViews shared_views_make(Analysis *analyses, size_t count);
void shared_views_release(SharedViews *shared);
