#pragma once

/* Finds recordings on disk. */

#include "base/error.h"

#include <stddef.h>

#define RECORDINGS_DIRECTORY ".coppice"

/* Starts zeroed. */
typedef struct {
    char **paths;
    size_t count, capacity;
} PathList;

void path_list_release(PathList *list);

/* Adds the recording files at or below a path, in order of their names. Fails if there is none. */
bool recording_files(const char *path, PathList *files, Error *error);

/* Adds up to `most` directories under .coppice/ that hold tests and are not partial: the newest ones,
 * oldest first. Fails if there is none. */
bool recordings_newest(size_t most, PathList *directories, Error *error);

/* The newest; if that holds only times, the newest with paths comes before it. */
bool recordings_default(PathList *directories, Error *error);
