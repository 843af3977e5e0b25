#pragma once

#include "base/error.h"
#include "base/text.h"

#include <sys/stat.h>

/* Both borrow from `path`. The parent of a bare name, and of a name in the root, is empty. */
Text path_last_name(Text path);
Text path_parent(Text path);

/* Without links if the path exists; otherwise as it is spelled, after the working directory. The caller frees
 * it. NULL if there is no memory or no working directory. */
char *path_absolute(const char *path);

/* `mkdir -p`. False sets errno. A file of that name passes, and shows when something is made in it. */
bool path_make_directories(const char *path);

/* `name` is the end of `path` below the walk's root. Returning false ends the walk. */
typedef bool FileVisit(const char *path, Text name, const struct stat *status, void *context, Error *error);

/* Whether a walk enters a directory. */
typedef bool DirectoryChoice(const char *path, Text name);

/* Visits the regular files under `root`, in no fixed order. It follows links, except into a directory that it
 * is already in, and leaves out those that `enters` refuses; with NULL, those whose names start with a dot.
 */
bool path_walk_files(const char *root, DirectoryChoice *enters, FileVisit *visit, void *context,
                     Error *error);
