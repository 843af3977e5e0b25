#pragma once

/* Gathers a recording's sources and versions of the code. */

#include "base/error.h"
#include "model/recording.h"

/* From the surveyed JVMs, whose `version` it sets. */
void code_gather(Recording *recording);

/* Gives a record of fingerprints to its source, unless that has them already. */
bool code_add_fingerprints(Recording *recording, Cursor payload, Error *error);
