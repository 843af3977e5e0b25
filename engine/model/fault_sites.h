#pragma once

/* The places where a fault may lie, as the weighted requirements of a suite. docs/algorithms.md has the
 * model. */

#include "model/input.h"

/* The input must be a recording. The same tests are kept as in its own suite. */
void fault_sites_init(RecordedSuite *sites, const Input *input);
