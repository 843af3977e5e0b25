#include "report/cost_json.h"
#include "report/hotspots/formats.h"

static json_t *names_json(const Suite *suite, const uint32_t *tests, size_t count) {
    json_t *names = json_array();
    for (size_t i = 0; i < count; i++)
        json_push(names, json_text(suite->tests[tests[i]].name));
    return names;
}

static void put_change(json_t *object, HotspotListKind kind, const Hotspot *change) {
    json_put(object, "own_tests", json_integer(change->own_count));
    json_put(object, "own_ms", json_ms(change->own_ns));
    json_put(object, "because", json_text(change->because));
    json_put(object, "because_tests", json_integer(change->because_count));
    if (kind == HOTSPOTS_STATE)
        json_put(object, "writers", json_integer(change->writer_count));
}

static json_t *hotspot_json(const Suite *suite, HotspotListKind kind, const Hotspot *hotspot) {
    bool is_reason = kind == HOTSPOTS_LINKS || kind == HOTSPOTS_ALWAYS;
    json_t *object = json_object();
    json_put(object, is_reason ? "because" : "name", json_text(hotspot->name));
    json_put(object, "time_ms", json_ms(hotspot->time_ns));
    json_put(object, "test_count", json_integer(hotspot->tests.count));
    if (hotspot->rule)
        json_put(object, "rule", json_text(hotspot->rule));
    if (kind == HOTSPOTS_LINKS)
        json_put(object, "edits", json_integer(hotspot->edit_count));
    else if (kind == HOTSPOTS_ALWAYS)
        json_put(object, "tests", names_json(suite, hotspot->tests.ids, hotspot->tests.count));
    else if (kind == HOTSPOTS_REDUNDANT)
        json_put(object, "covered_by", names_json(suite, hotspot->stand_ins.ids, hotspot->stand_ins.count));
    else if (kind == HOTSPOTS_SETUPS)
        json_put(object, "kind", json_text(hotspot->kind));
    else
        put_change(object, kind, hotspot);
    return object;
}

json_t *hotspots_json(const Hotspots *hotspots) {
    const Suite *suite = &hotspots->input->suite;
    const TypicalEdit *edit = &hotspots->edit;
    json_t *object = json_object(), *partial = json_array();
    json_put(object, "input", json_text(hotspots->input->label));
    json_put(object, "total_tests", json_integer(suite->test_count));
    put_total_cost(object, suite);
    json_put(object, "has_classes", json_boolean(hotspots->has_classes));
    json_put(object, "observed", json_boolean(hotspots->is_observed));
    json_put(object, "edit",
             json_pack("{sI sI so so}", "methods", (json_int_t)edit->method_count, "tried",
                       (json_int_t)edit->tried_count, "time_ms", json_ms(edit->time_ns), "direct_ms",
                       json_ms(edit->direct_ns)));
    json_put(object, "always_ms", json_ms(hotspots->always_ns));
    json_put(object, "redundant_ms", json_ms(hotspots->redundant_ns));
    json_put(object, "setups_ms", json_ms(hotspots->setup_ns));
    for (HotspotListKind kind = 0; kind < HOTSPOT_LIST_COUNT; kind++) {
        const HotspotList *list = &hotspots->lists[kind];
        json_t *items = json_array();
        for (size_t i = 0; i < list->count; i++)
            json_push(items, hotspot_json(suite, kind, &list->all[i]));
        json_put(object, hotspot_list_names[kind].key, items);
        if (list->is_partial)
            json_push(partial, json_text(hotspot_list_names[kind].key));
    }
    json_put(object, "partial", partial);
    return object;
}
