#include "model/metrics.h"
#include "report/hotspots/formats.h"
#include "support/human.h"
#include "support/memory.h"

const HotspotListName hotspot_list_names[HOTSPOT_LIST_COUNT] = {
    [HOTSPOTS_LINKS] = {"links", "Links that carry an edit to tests that never ran the method"},
    [HOTSPOTS_METHODS] = {"methods", "Methods whose change would run the most"},
    [HOTSPOTS_FILES] = {"files", "Files whose change would run the most"},
    [HOTSPOTS_STATE] = {"state", "Shared state whose change would run the most"},
    [HOTSPOTS_ALWAYS] = {"always", "Why tests always run"},
    [HOTSPOTS_REDUNDANT] = {"redundant", "Slow tests that add nothing of their own"},
    [HOTSPOTS_SETUPS] = {"setups", "Shared set-up"},
};

static Human share_of(const Hotspots *hotspots, int64_t ns) {
    return human_share((double)ns, (double)suite_total_cost(&hotspots->input->suite));
}

char *hotspots_headline(const Hotspots *hotspots) {
    const TypicalEdit *edit = &hotspots->edit;
    if (edit->tried_count == 0)
        return copy_string("No production code was recorded, so no edit could be tried.");
    int64_t linked_ns = edit->time_ns - edit->direct_ns - hotspots->always_ns;
    return format_string(
        "An edit to one method would run %s of the suite's %s on average, over %s of %s.\n"
        "That is %s in tests that always run, %s in others that ran the method, and %s in the rest.",
        share_of(hotspots, edit->time_ns).text,
        human_duration(suite_total_cost(&hotspots->input->suite)).text, human_count(edit->tried_count).text,
        human_plural(edit->method_count, "method").text, share_of(hotspots, hotspots->always_ns).text,
        share_of(hotspots, edit->direct_ns).text,
        share_of(hotspots, hotspots->lists[HOTSPOTS_LINKS].count > 0 && linked_ns > 0 ? linked_ns : 0).text);
}

char *hotspots_caveat(const Hotspots *hotspots) {
    if (hotspots->has_classes && hotspots->is_observed)
        return NULL;
    return format_string("%s%s%s",
                         hotspots->has_classes ? ""
                                               : "The class files were not found, so select may choose "
                                                 "otherwise; run this in the compiled project.",
                         !hotspots->has_classes && !hotspots->is_observed ? "\n" : "",
                         hotspots->is_observed
                             ? ""
                             : "The recording does not show all that tests read and shared, "
                               "so select guesses at that.");
}

char *hotspots_note(const Hotspots *hotspots, HotspotListKind kind) {
    const HotspotList *list = &hotspots->lists[kind];
    const char *partial =
        list->is_partial ? " The search stopped early, so costlier ones may be missing." : "";
    switch (kind) {
    case HOTSPOTS_LINKS:
        return copy_string(
            "The time that each reason adds to the average edit. A test counts under its first reason only.");
    case HOTSPOTS_METHODS:
    case HOTSPOTS_FILES:
        return format_string("Each with the tests that always run.%s", partial);
    case HOTSPOTS_STATE:
        return format_string("A change that affects one of its writers runs at least this.%s", partial);
    case HOTSPOTS_ALWAYS:
        return format_string("%s, which take %s together.", human_plural(hotspots->always_count, "test").text,
                             human_duration(hotspots->always_ns).text);
    case HOTSPOTS_REDUNDANT:
        return format_string("Leaving out all %s saves %s and loses no %s, but they may check other values.",
                             human_count(list->count + list->more_count).text,
                             human_duration(hotspots->redundant_ns).text,
                             hotspots->has_branches ? "path or branch" : "path");
    default:
        return format_string("%s in all. Each is paid once if any test that needs it runs.",
                             human_duration(hotspots->setup_ns).text);
    }
}

static char *remark_on_change(HotspotListKind kind, const Hotspot *change) {
    Human own = human_plural(change->own_count, "test");
    const char *verb = kind == HOTSPOTS_METHODS ? "Run directly" : "Read directly";
    Human writers = {""};
    if (kind == HOTSPOTS_STATE)
        snprintf(writers.text, sizeof writers.text, " and written by %.20s",
                 human_count(change->writer_count).text);
    if (strcmp(change->because, "it ran it") == 0)
        return format_string("%s by %s.", verb, own.text);
    return format_string("%s by %s%s. The costliest reason, for %s: %s.", verb, own.text, writers.text,
                         human_plural(change->because_count, "test").text, change->because);
}

/* "a.Test#x", or "a.Test#x and 3 more". */
static char *name_some(const char *lead, const Suite *suite, uint32_t first, size_t count) {
    return count == 1 ? format_string("%s%s", lead, suite->tests[first].name)
                      : format_string("%s%s and %s more", lead, suite->tests[first].name,
                                      human_count(count - 1).text);
}

static uint32_t slowest_of(const Suite *suite, IdSet tests) {
    uint32_t slowest = tests.ids[0];
    for (uint32_t i = 1; i < tests.count; i++)
        if (suite->tests[tests.ids[i]].cost_ns > suite->tests[slowest].cost_ns)
            slowest = tests.ids[i];
    return slowest;
}

char *hotspot_remark(const Hotspots *hotspots, HotspotListKind kind, const Hotspot *hotspot) {
    const Suite *suite = &hotspots->input->suite;
    switch (kind) {
    case HOTSPOTS_LINKS:
        return format_string("After %s of %s, by the rule %s.", human_count(hotspot->edit_count).text,
                             human_plural(hotspots->edit.tried_count, "edit").text, hotspot->rule);
    case HOTSPOTS_ALWAYS:
        return name_some("", suite, slowest_of(suite, hotspot->tests), hotspot->tests.count);
    case HOTSPOTS_REDUNDANT:
        return hotspot->stand_ins.count
                   ? name_some("Covered by ", suite, hotspot->stand_ins.ids[0], hotspot->stand_ins.count)
                   : copy_string("It has nothing to cover.");
    case HOTSPOTS_SETUPS:
        return copy_string(strcmp(hotspot->kind, "class") == 0 ? "The class's set-up and tear-down." : "");
    default:
        return remark_on_change(kind, hotspot);
    }
}
