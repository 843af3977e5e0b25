#pragma once

/* Describes a directory or jar as it lies on disk. The agent stores the description, and `select` makes
 * it again to see what changed. */

#include "base/buffer.h"
#include "base/error.h"
#include "format/records.h"

/* The digest of a location that does not exist. */
enum { DIGEST_MISSING = 0 };

/* In the Trouble record for a location that could not be described, which `select` looks for. */
#define SNAPSHOT_TROUBLE "cannot fingerprint"

/* Appends the Location record and, if `detailed` and it is no dependency, its fingerprints. The path
 * should be absolute. After a failure the buffer has its old length. */
bool snapshot_by_scheme(uint32_t scheme, const char *path, LocationKind kind, bool detailed, Buffer *records,
                        Error *error);

/* The location's digest alone, or DIGEST_MISSING if it cannot be read. */
uint64_t snapshot_digest(const char *path);

/* Like snapshot_by_scheme with the newest scheme, and also for the directories that a jar of the project is
 * packed from. */
bool snapshot_location(const char *path, LocationKind kind, bool detailed, Buffer *records, Error *error);
