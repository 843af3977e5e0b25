#pragma once

/* Reads plans; docs/files.md describes them. Comments of the form `# key: value` carry what Coppice knew
 * when it wrote the plan, and any of them may be missing. */

#include "base/buffer.h"
#include "base/error.h"

#include <inttypes.h>

#define PLAN_HEADER "# coppice plan "

/* In the engine's answer to a JVM: a filter's digest, and a class that has nothing to run under that. */
#define PLAN_IDLE "idle"
#define PLAN_IDLE_FORMAT "%016" PRIx64 " %s"

enum { PLAN_VERSION = 1, PLAN_COST_UNKNOWN = -1 };

typedef struct {
    const char *name;
    bool run;
    const char *because, *rule; /* from `# because:` and `# rule:` lines just above it, or NULL */
    int64_t cost_ns;            /* or PLAN_COST_UNKNOWN */
    uint32_t line;
    const char *needs; /* for plan_next_need; may be NULL */
} PlanEntry;

/* Distinct names in the file's order, with a hash index. */
typedef struct {
    PlanEntry *entries;
    uint32_t count;
    uint32_t *slots;
    size_t slot_count;
} PlanList;

typedef struct {
    const char *key, *value;
} PlanNote;

/* Strings point into `text`. Nothing changes after reading, so threads may share a plan. */
typedef struct {
    PlanList tests;  /* the run and skip lines */
    PlanList setups; /* classes and their set-up costs */
    uint32_t run_count;
    PlanNote *notes;
    uint32_t note_count;
    int64_t *shared_ns; /* the shared costs by their numbers, from 1 to note_count */
    Buffer text;
} Plan;

/* A failure names the file, the line and the cause, and leaves nothing to release. */
bool plan_read(Plan *plan, const char *path, Error *error);
bool plan_parse(Plan *plan, Text text, const char *path, Error *error);
void plan_release(Plan *plan);

/* NULL for a test that the plan does not name. */
const PlanEntry *plan_find(const Plan *plan, Text test);

/* The same for a test that had another name in version 1. A skip line under a name that several tests shared
 * holds for none of them, since one may be new. */
const PlanEntry *plan_find_renamed(const Plan *plan, Text test, Text former_name, bool former_is_shared);

/* 0 if the plan does not say. */
int64_t plan_setup_ns(const Plan *plan, Text class_name);

/* Reads the next shared cost's number from a list such as "1,4 NAME", and moves on. 0 at the end. */
uint32_t plan_next_need(const Plan *plan, const char **list);

/* The values of the `# key:` comments, in order; NULL after the last. */
const char *plan_note(const Plan *plan, const char *key, size_t index);
