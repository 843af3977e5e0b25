#pragma once

#include "base/buffer.h"
#include "base/error.h"

/* Replaces the contents of `contents` with the whole file, which may be a pipe. */
bool file_read(const char *path, Buffer *contents, Error *error);
