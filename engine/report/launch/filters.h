#pragma once

/* A plan as a build tool's own filter, for builds that cannot load the agent. Every form lists what to
 * leave out, so tests that the plan does not name still run. */

#include "format/schedule.h"

#include <stdio.h>

typedef struct FilterFormat FilterFormat;

/* NULL after the last. */
const char *filter_format_name(size_t index);
const FilterFormat *filter_format_at(size_t index);

/* Says on stderr what the form cannot express. */
void filter_write(FILE *out, const FilterFormat *format, const Schedule *schedule);
