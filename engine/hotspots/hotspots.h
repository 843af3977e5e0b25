#pragma once

/* Where a suite's time goes, and what makes a change run more of it than it must. */

#include "hotspots/trials.h"
#include "model/input.h"

typedef enum {
    HOTSPOTS_LINKS,
    HOTSPOTS_METHODS,
    HOTSPOTS_FILES,
    HOTSPOTS_STATE,
    HOTSPOTS_ALWAYS,
    HOTSPOTS_REDUNDANT,
    HOTSPOTS_SETUPS,
    HOTSPOT_LIST_COUNT
} HotspotListKind;

typedef struct {
    const Input *input;
    HotspotList lists[HOTSPOT_LIST_COUNT];
    TypicalEdit edit;
    uint32_t always_count;
    int64_t always_ns, redundant_ns, setup_ns; /* of whole lists, whatever their limit */
    bool has_classes, is_observed;             /* see what_if.h */
    bool has_branches;
} Hotspots;

/* Of a recording with paths. A limit of SIZE_MAX lists and tries everything. */
Hotspots hotspots_find(const Input *input, size_t limit, Patterns ignored);
void hotspots_release(Hotspots *hotspots);
