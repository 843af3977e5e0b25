#pragma once

/* Tests that were last recorded in different runs still share one JVM's state. This carries effects between
 * such recordings. A reader is safe only beside the writes that it has run with, so where a writer and a
 * reader have never met as they now are, both are due. That is worked out anew each time, and so outlasts an
 * interrupted run. */

#include "select/analysis.h"

/* Applies the rules to all the analyses, which go from the oldest to the newest, until none finds more.
 * Returns whether some tests share state that no recording shows them sharing. */
bool exchange_effects(Analysis *analyses, size_t count);
