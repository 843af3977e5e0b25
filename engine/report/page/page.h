#pragma once

/* The report: one HTML file that holds its style, its scripts and its data. */

#include "hotspots/hotspots.h"
#include "model/faults.h"
#include "report/diff/formats.h"

typedef struct {
    const Nights *nights;
    const Input *input; /* the new night, with the same indexes for its tests */
    const Suite *suite; /* the input's */
    const Plan *plan;   /* NULL if `tests` is only a proposal */
    const char *plan_path;
    const uint32_t *tests; /* those that run, in order */
    uint32_t test_count;
    const Faults *faults;     /* NULL if none are known */
    const Diff *diff;         /* NULL for a single night */
    const Hotspots *hotspots; /* NULL for a matrix */
    size_t limit;             /* the most items in a list */
} Page;

void page_write(FILE *out, const Page *page);

/* What the scripts show, apart from the tree. */
json_t *page_data(const Page *page);
json_t *page_test_rows(const Page *page);
json_t *page_hotspots(const Page *page);

/* What the plan loses; null where that is not known. */
json_t *page_lost_branches(const Page *page);
json_t *page_lost_faults(const Page *page);
