#pragma once

/* What could change. */

#include "select/impact/impact.h"

/* A production method; a resource or another input; whatever one test writes and another reads. */
typedef enum { TARGET_METHOD, TARGET_FILE, TARGET_STATE, TARGET_KIND_COUNT } TargetKind;

/* Something that could change. */
typedef struct {
    TargetKind kind;
    char *name;
    uint32_t own_count;    /* the tests that ran or read it themselves */
    int64_t own_ns;        /* their time, without set-up */
    uint32_t writer_count; /* of state: tests and set-ups */
    uint32_t id;           /* a method in the graph, a subject, or the part that holds a resource */
    const Item *resource;
    IdList files; /* the subjects that are this file */
} Target;

typedef struct {
    Target *all;
    size_t count, capacity;
} Targets;

/* Those with the most time of their own come first. No rule needs to have worked on the impact. */
Targets targets_list(const Impact *impact, TargetKind kind);
void targets_release(Targets *targets);
