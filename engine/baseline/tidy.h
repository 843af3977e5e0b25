#pragma once

/* Keeps a baseline within its bounds. Removing a layer is always safe: its tests go back to an older one, by
 * which they are due, or to none. Only a process that has the baseline alone may do it. */

#include "baseline/layers.h"
#include "select/selection.h"

/* Where the forks of one run find the plan that the first was given. */
#define ANSWER_FILE ".plan"

/* For the layers of one slot. `analyses` are of their evidence and show the tests that are gone; may be NULL.
 */
void tidy_layers(const Layers *layers, const Analyses *analyses);

/* Removes the configurations of the slot's module that were used longest ago. */
void tidy_slots(const char *slot);

/* Removes every layer, since a damaged one may hide a failure. Any process may do that. */
void slot_forget(const char *slot);
