#pragma once

#include "hotspots/hotspots.h"

#include <jansson.h>
#include <stdio.h>

enum { DEFAULT_HOTSPOTS = 10 };

/* For people: the words of the text and of the page. Each returns a string that the caller frees. */
char *hotspots_headline(const Hotspots *hotspots);
char *hotspots_caveat(const Hotspots *hotspots); /* NULL if there is none */
char *hotspots_note(const Hotspots *hotspots, HotspotListKind kind);
char *hotspot_remark(const Hotspots *hotspots, HotspotListKind kind, const Hotspot *hotspot);

typedef struct {
    const char *key, *title;
} HotspotListName;

extern const HotspotListName hotspot_list_names[HOTSPOT_LIST_COUNT];

void hotspots_print(FILE *out, const Hotspots *hotspots);
json_t *hotspots_json(const Hotspots *hotspots);
