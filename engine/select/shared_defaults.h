#pragma once

/* Carries the defaults that every test reads, such as the locale, between analyses. These go from the oldest
 * to the newest. */

#include "select/analysis.h"

/* Only a recording that ran the edited code sees that it may set a default, if only for a while. A later one
 * that has no such change has run with the edit. */
void shared_defaults_spread(Analysis *analyses, size_t count);

/* Makes the tests due that have not run since one left a default at a new value. Gives whether there are any.
 */
bool shared_defaults_find_left(Analysis *analyses, size_t count);
