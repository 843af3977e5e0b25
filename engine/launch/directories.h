#pragma once

/* The directories that `record`, `run` and `test` make. Each path is the caller's to free; NULL is a failure.
 */

#include "base/error.h"

/* Makes .coppice, which keeps itself out of version control. */
void recordings_directory_make(void);

/* An empty directory for a recording: `wanted`, which must be new or empty, or without it a new one under
 * .coppice whose name sorts after the earlier ones. */
char *recording_directory_make(const char *wanted, Error *error);

/* A private directory under $TMPDIR, as an absolute path. */
char *scratch_directory_make(Error *error);

/* With all that is in it. */
void directory_remove(const char *path);
