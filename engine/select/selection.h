#pragma once

/* Selects the tests that the changes since a recording can affect. docs/select.md has the rules. */

#include "select/analysis.h"

typedef struct {
    Suite suite;     /* today's tests: the recorded ones less the removed, then the new ones */
    uint32_t *tests; /* those to run, in order */
    uint32_t count;
    char **because;       /* by test; NULL for one that is not affected */
    const char **rules;   /* by test: the name of the rule that gave the reason */
    bool *in_order;       /* by test: it shares state with others that run */
    uint32_t over_budget; /* affected tests that are left out */
    NameTable changes;    /* each in words */
    char *costliest;      /* the change that selects the most time, or NULL */
    int64_t costliest_ns;
    char *everything;           /* why every test is affected, or NULL */
    char *recorded_root, *root; /* both NULL unless the project was recorded in another directory */
} Selection;

/* The analyses of some recordings, oldest first, with all effects found. */
typedef struct {
    Analysis *all;
    ClassGraph *classes; /* by analysis; empty where it extends an earlier one's */
    size_t count;
    Snapshots snapshots;
    bool shares_anew; /* some tests share state that no recording shows them sharing */
} Analyses;

/* Release them even after a failure. */
bool analyses_make(Analyses *analyses, const Evidence *evidence, size_t count, SelectOptions options,
                   Error *error);
void analyses_release(Analyses *analyses);

/* Of the tests that they speak for. */
int64_t analyses_total_cost(const Analyses *analyses);

/* Once for these analyses. It borrows nothing from them. INT64_MAX is no budget. */
void selection_make(Selection *selection, Analyses *analyses, int64_t budget_ns);

void selection_release(Selection *selection);
