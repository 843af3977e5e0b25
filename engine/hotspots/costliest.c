/* A trial can take as long as a run of select, so this tries whole ranges of targets at once. What a range
 * runs bounds what each of its targets does, and only a range that could hold a winner is split. */

#include "hotspots/trials.h"
#include "model/metrics.h"
#include "support/memory.h"

#include <stdlib.h>

typedef struct {
    size_t start, count;
    int64_t time_ns;
    Reasons reasons; /* of a single target */
} Range;

typedef struct {
    const Trials *trials;
    const Target *targets;
    Range *ranges; /* the costliest first, and then by their starts */
    size_t count, capacity, tried;
} Search;

static void try_range(Search *search, size_t start, size_t count) {
    const Trials *trials = search->trials;
    Range range = {start, count, .reasons = what_if_changed(trials->what_if, search->targets + start, count)};
    IdSet tests = reasons_tests(&range.reasons);
    bool matters = !id_set_includes(trials->always, tests);
    range.time_ns = selection_cost(trials->suite, tests.ids, tests.count);
    id_set_release(&tests);
    search->tried++;
    if (count > 1 || !matters)
        reasons_release(&range.reasons);
    if (!matters)
        return;
    RESERVE(search->ranges, search->capacity, search->count + 1);
    Range *at = &search->ranges[search->count++];
    for (; at > search->ranges &&
           (at[-1].time_ns < range.time_ns || (at[-1].time_ns == range.time_ns && at[-1].start > start));
         at--)
        *at = at[-1];
    *at = range;
}

/* The first range of several targets that ranks among the winners, or NULL. */
static Range *next_to_split(const Search *search) {
    for (size_t i = 0; i < search->count && i < search->trials->limit; i++)
        if (search->ranges[i].count > 1)
            return &search->ranges[i];
    return NULL;
}

static void split(Search *search, Range *range) {
    size_t start = range->start, count = range->count;
    memmove(range, range + 1, (size_t)(search->ranges + --search->count - range) * sizeof *range);
    try_range(search, start, count / 2);
    try_range(search, start + count / 2, count - count / 2);
}

static void add_main_reason(Hotspot *hotspot, const Trials *trials, const Reasons *reasons) {
    int64_t most_ns = -1;
    for (const Reason *reason = reasons->all; reason < reasons->all + reasons->count; reason++) {
        IdSet added =
            id_set_difference((IdSet){reason->tests.ids, (uint32_t)reason->tests.count}, trials->always);
        int64_t ns = selection_cost(trials->suite, added.ids, added.count);
        if (added.count > 0 && ns > most_ns) {
            most_ns = ns;
            free(hotspot->because);
            hotspot->because = copy_string(reason->words);
            hotspot->because_count = (uint32_t)reason->tests.count;
            hotspot->rule = reason->rule;
        }
        id_set_release(&added);
    }
}

static void add_winner(HotspotList *list, const Search *search, const Range *range) {
    const Target *target = &search->targets[range->start];
    Hotspot *hotspot = hotspot_add(list, target->name);
    hotspot->time_ns = range->time_ns;
    hotspot->tests = reasons_tests(&range->reasons);
    hotspot->own_count = target->own_count;
    hotspot->own_ns = target->own_ns;
    hotspot->writer_count = target->writer_count;
    add_main_reason(hotspot, search->trials, &range->reasons);
}

HotspotList trials_find_costliest(const Trials *trials, TargetKind kind) {
    const Targets *targets = what_if_targets(trials->what_if, kind);
    Search search = {trials, .targets = targets->all};
    /* The likeliest go first and alone, so that a search which stops early has them. */
    size_t start = 0;
    for (; start < targets->count && start < trials->limit; start++)
        try_range(&search, start, 1);
    if (start < targets->count)
        try_range(&search, start, targets->count - start);
    while (next_to_split(&search) && search.tried - start < trials->most_trials)
        split(&search, next_to_split(&search));
    HotspotList list = {.is_partial = next_to_split(&search) != NULL};
    for (size_t i = 0; i < search.count; i++) {
        if (search.ranges[i].count == 1 && list.count < trials->limit)
            add_winner(&list, &search, &search.ranges[i]);
        reasons_release(&search.ranges[i].reasons);
    }
    free(search.ranges);
    return list;
}
