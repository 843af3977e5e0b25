#pragma once

/* Decides on tests that run or stay away together: one test, an ordered class, or classes that depend on
 * each other. A retry shows only the part of a unit that failed, perhaps in a new JVM, and that part may
 * have run only for the sake of the others. So what runs against its own line in the plan is remembered. */

#include "format/schedule.h"
#include "frameworks/common/label.h"

typedef struct {
    bool runs;
    uint32_t rank;
} Decision;

/* Starts zeroed. */
typedef struct {
    Placement placement;
    uint32_t count;
    bool ran_before;
    Buffer planned, unplanned; /* names, each ending in a NUL: what the plan gives this run, and the others */
} Unit;

/* From Agent_OnLoad: takes over what earlier JVMs of the run have remembered. */
void units_start(void);

/* Gives the test's own rank. */
uint32_t unit_add(Unit *unit, const Label *test);

Decision unit_decide(const Unit *unit);
void unit_release(Unit *unit);

/* For a test that is a unit by itself. */
Decision test_decide(const Label *test);
