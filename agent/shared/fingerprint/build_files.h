#pragma once

#include "base/buffer.h"
#include "base/error.h"

/* A new version of a dependency lies at a new path and leaves the recorded jar as it was; only the build
 * files tell. Appends a fingerprint for each one above the location, up to the root of the checkout. */
bool write_build_file_prints(Buffer *prints, const char *location, Error *error);
