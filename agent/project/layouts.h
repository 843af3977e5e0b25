#pragma once

/* Where Maven, Gradle, IDEs and people put compiled classes. */

#include "format/records.h"

/* Paths are absolute. A directory of no known layout is LOCATION_MIXED. */
LocationKind layout_of_directory(const char *path);

/* A jar is the project's own if it lies beside the class directory that it was made from, or among the
 * classes that an Android build has packed. */
LocationKind layout_of_jar(const char *path);
bool jar_is_named_for_tests(const char *path);
