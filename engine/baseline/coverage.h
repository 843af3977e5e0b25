#pragma once

/* Makes JaCoCo's data come out as after a full run. A slot keeps, for each production class, JaCoCo's probes
 * beside the methods and branches that the tests had reached when those were taken. The probes hold for as
 * long as the class's bytes and that reach stay the same. */

#include "select/selection.h"

/* Before a run: appends the probes that still hold to JaCoCo's file, and demands the tests of the other
 * classes. Without a file it forgets them all. */
void coverage_carry(const char *slot, Analyses *analyses, const char *file);

/* After a run that made the recording `own`, and wrote `data` to JaCoCo's file. Returns whether the probes
 * that were carried claim more than the tests now reach. */
bool coverage_update(const char *slot, const Analyses *analyses, const Recording *own, Text data);
