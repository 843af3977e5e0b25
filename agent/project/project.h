#pragma once

/* Decides which classes are the project's production code and which its test code. Safe to call from
 * any thread. */

#include "config/options.h"
#include "format/records.h"

typedef struct Project Project;
typedef enum {
    CODE_OTHER,
    CODE_DEPENDENCY, /* from a library that the recording lists */
    CODE_PRODUCTION,
    CODE_TEST,
    CODE_UNDECIDED, /* out of memory */
} CodeRole;

/* Borrows the options. */
Project *project_new(const Options *options);
void project_free(Project *project);

/* Entries are split by ':'. `listed` ones go into the recording; the others only help to place classes. */
void project_add_class_path(Project *project, const char *class_path, bool listed);

/* `source` is the path that the class's loader gives for it, or NULL. */
CodeRole project_role(Project *project, const char *source, Text class_name);

/* The dependency that has this path or spelling, unless the class path is known not to hold it; or NULL. Its
 * path lives as long as the project. */
const char *project_dependency_at(Project *project, const char *path);

/* Visits the listed locations, in the order of the class path. */
void project_visit_locations(Project *project,
                             void (*visit)(const char *path, LocationKind kind, void *context),
                             void *context);

/* Hands out each listed location once. The path lives as long as the project. */
bool project_next_location(Project *project, const char **path, LocationKind *kind);
