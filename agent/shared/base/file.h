#pragma once

#include "base/buffer.h"
#include "base/error.h"

/* Replaces the contents of `contents` with the whole file, which may be a pipe. */
bool file_read(const char *path, Buffer *contents, Error *error);

/* Writes a new file and locks it until `*hold` is closed or this process dies. Children do not inherit that.
 */
bool file_write_and_hold(const char *path, Text contents, int *hold, Error *error);

/* Whether the file is gone, or no other process holds it any more. False if that cannot be told. */
bool file_is_abandoned(const char *path);
