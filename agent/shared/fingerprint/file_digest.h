#pragma once

/* What a test can learn from a path. The agent stores it, and `select` makes it again. */

#include "format/records.h"

/* For SUBJECT_FILE: a file's contents, or a directory's names without `.git` and Coppice's own files.
 * For SUBJECT_PRESENCE: that it is a directory, or a file and its size.
 * A path that is missing gives 0, and none gives DIGEST_OUTPUT. */
uint64_t file_digest(SubjectKind kind, const char *path);
