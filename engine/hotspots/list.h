#pragma once

/* Things that cost test time. */

#include "support/id_set.h"

/* What does not apply to a list is zero. */
typedef struct {
    char *name; /* of a reason: its words */
    int64_t time_ns;
    IdSet tests; /* those that take the time, or that need the set-up */
    const char *rule;
    char *because;                    /* of a change: the reason that runs the most time */
    uint32_t because_count;           /* the tests with that reason */
    uint32_t own_count, writer_count; /* of a change; see Target */
    int64_t own_ns;
    uint32_t edit_count; /* of a link: the tried edits that it spread */
    IdList stand_ins;    /* of a redundant test: a few that cover all that it does */
    const char *kind;    /* of a set-up */
} Hotspot;

/* The costliest first. */
typedef struct {
    Hotspot *all;
    size_t count, capacity;
    size_t more_count; /* left out, as far as that is known */
    bool is_partial;   /* the search stopped early, so costlier ones may be missing */
} HotspotList;

/* Copies the name. The pointer holds until the next one is added. */
Hotspot *hotspot_add(HotspotList *list, const char *name);

/* Sorts by time, with ties in their order, and keeps the first `limit`. */
void hotspot_list_finish(HotspotList *list, size_t limit);
void hotspot_list_release(HotspotList *list);
