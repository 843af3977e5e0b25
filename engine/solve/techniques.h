#pragma once

/* The table of the techniques that --algorithm names. */

#include "solve/common/technique.h"

/* What `--for faults` runs. It is not in the table. */
extern const Technique technique_for_faults;

const Technique *technique_named(const char *name);
const Technique *technique_table(size_t *count);
