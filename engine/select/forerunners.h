#pragma once

/* A new test that reads shared state must run after a writer of it, and a second pass for that costs a whole
 * build. So where the other tests of its class read such state, a quick writer runs ahead in the first pass.
 * A wrong guess costs only time. */

#include "select/analysis.h"

/* Only for a JVM that asks. Returns whether it made any due, which the new tests must then follow. */
bool forerunners_bring(Analysis *analyses, size_t count);
