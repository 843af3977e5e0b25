#pragma once

/* Loads operands as separate nights, with warnings on stderr for what they lack. */

#include "base/error.h"
#include "diff/nights.h"

/* Adds a night for each recording. A directory of recordings stands for them all, in order of their names.
 * The shards of one run make one night, and so do a recording and the record=time run after it. */
bool load_nights(Nights *nights, const char *const *paths, size_t count, Error *error);

/* Adds all that is at the path as one night. */
bool load_night(Nights *nights, const char *path, Error *error);
