#pragma once

/* A directory or jar that classes come from. */

#include "base/buffer.h"
#include "config/options.h"
#include "format/records.h"
#include "project/test_classes.h"

typedef struct Location {
    struct Location *next;
    LocationKind kind;
    bool is_directory;
    bool listed;      /* the recording should describe it */
    bool is_in_order; /* it has its place on the class path */
    bool described;
    Buffer class_hashes; /* in a project's jar: sorted uint64_t hashes of its class names */
    ClassAnswer *answers;
    char path[];
} Location;

/* `path` is absolute and has no links. Gives NULL if there is no memory. */
Location *location_new(const char *path, const Options *options);
void location_free(Location *location);

/* False for a class that was generated at run time and only borrows the location, as mocks do. */
bool location_holds(const Location *location, Text class_name);
