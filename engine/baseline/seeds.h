#pragma once

#include "baseline/store.h"

/* Copies a recording into the baseline, as a layer in each slot that it has JVMs of. A second time adds
 * nothing.
 */
bool baseline_seed(const Baseline *baseline, const char *recording_path, Error *error);
