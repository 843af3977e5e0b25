#pragma once

/* Compiling need not repack a sibling module's jar, so the directories that it is packed from count too. */

#include "format/records.h"

typedef struct {
    const char *from_jar; /* from the directory that holds the jar */
    LocationKind kind;
} JarOrigin;

enum { JAR_ORIGIN_COUNT = 8 };
extern const JarOrigin JAR_ORIGINS[JAR_ORIGIN_COUNT];

/* The directory's real path, or NULL if there is none or `jar` is no jar. The caller frees it. */
char *jar_origin_path(const char *jar, const JarOrigin *origin);
