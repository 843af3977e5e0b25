#pragma once

#include "base/buffer.h"
#include "base/error.h"

/* A new version of a dependency lies at a new path and leaves the recorded jar as it was; only the build
 * files tell. Appends a fingerprint for each one above the location, up to the root of the checkout, and from
 * scheme 2 on for those that the build's modules share, such as a BOM. */
bool write_build_file_prints(Buffer *prints, const char *location, uint32_t scheme, Error *error);

bool has_build_file(Text directory);
