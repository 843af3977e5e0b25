#pragma once

/* The classes that the build need not hand to the test framework: it would find the same tests under them as
 * last time, and none of those is to run. */

#include "format/plan.h"
#include "select/selection.h"

/* Each name is the value of a PLAN_IDLE note. The caller releases the table. */
NameTable idle_classes(Analyses *analyses, const Selection *selection);

/* For the audit: whether the recording found the test only under classes that the verdict calls idle. */
bool idle_classes_hide(const Plan *verdict, const Recording *recording, const char *test);
