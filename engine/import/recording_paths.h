#pragma once

/* Finds recordings on disk. */

#include "base/error.h"

#include <stddef.h>

#define RECORDINGS_DIRECTORY ".coppice"
#define BASELINE_MARKER "coppice-baseline"

/* Starts zeroed. */
typedef struct {
    char **paths;
    size_t count, capacity;
} PathList;

void path_list_add(PathList *list, const char *path);
void path_list_release(PathList *list);

bool path_is_directory(const char *path);

/* A baseline is read only where it is named, and never as part of a directory above it. */
bool path_is_baseline(const char *path);

/* Adds the paths of the entries that are not hidden, in order of their names. */
bool directory_list(const char *directory, PathList *children, Error *error);

/* Adds the recording files at or below a path, in order of their names. Fails if there is none. */
bool recording_files(const char *path, PathList *files, Error *error);

/* Adds up to `most` directories under .coppice/ that hold tests and are not partial: the newest ones,
 * oldest first. Fails if there is none. */
bool recordings_newest(size_t most, PathList *directories, Error *error);

/* The newest; if that holds only times, the newest with paths comes before it. */
bool recordings_default(PathList *directories, Error *error);
