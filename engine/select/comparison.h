#pragma once

/* Compares what a recording ran on with what is here now. */

#include "select/changes.h"
#include "select/places.h"

typedef struct {
    Changes changes;   /* of the project's locations */
    char *everything;  /* the first difference that is beyond them, or NULL */
    Buffer *snapshots; /* by place; the changes borrow from them */
    size_t snapshot_count;
} Comparison;

/* `java_version` is that of the JDK which will run the tests; NULL means the recorded JDK as it is now. */
void comparison_make(Comparison *comparison, const Recording *recording, const Places *places,
                     const char *java_version);
void comparison_release(Comparison *comparison);
