#include "report/hotspots/formats.h"
#include "report/page/page.h"
#include "support/json.h"
#include "support/memory.h"

#include <stdlib.h>

/* Takes over the text. */
static json_t *own_text(char *text) {
    json_t *value = json_text(text);
    free(text);
    return value;
}

/* Test i is bit i % 4 of hexadecimal digit i / 4, since most rows have very many tests. */
static json_t *members_json(IdSet tests) {
    size_t length = tests.count ? tests.ids[tests.count - 1] / 4 + 1 : 0;
    char *digits = NEW_ARRAY(char, length + 1);
    for (uint32_t i = 0; i < tests.count; i++)
        digits[tests.ids[i] / 4] = (char)(digits[tests.ids[i] / 4] | 1 << tests.ids[i] % 4);
    for (size_t i = 0; i < length; i++)
        digits[i] = "0123456789abcdef"[(size_t)digits[i]];
    return own_text(digits);
}

static json_t *list_json(const Hotspots *hotspots, HotspotListKind kind) {
    const HotspotList *list = &hotspots->lists[kind];
    json_t *rows = json_array();
    for (const Hotspot *at = list->all; at < list->all + list->count; at++)
        json_push(rows, json_pack("{so so si so so}", "name", json_text(at->name), "ms", json_ms(at->time_ns),
                                  "count", (int)at->tests.count, "members", members_json(at->tests), "remark",
                                  own_text(hotspot_remark(hotspots, kind, at))));
    return json_pack("{ss ss so sI so}", "key", hotspot_list_names[kind].key, "title",
                     hotspot_list_names[kind].title, "note", own_text(hotspots_note(hotspots, kind)), "more",
                     (json_int_t)list->more_count, "rows", rows);
}

json_t *page_hotspots(const Page *page) {
    if (!page->hotspots)
        return json_null();
    json_t *lists = json_array();
    for (HotspotListKind kind = 0; kind < HOTSPOT_LIST_COUNT; kind++)
        json_push(lists, list_json(page->hotspots, kind));
    return json_pack("{so so so}", "headline", own_text(hotspots_headline(page->hotspots)), "caveat",
                     own_text(hotspots_caveat(page->hotspots)), "lists", lists);
}
