#include "solve/common/merge.h"

#include "support/memory.h"

#include <stdlib.h>

/* Every id starts here. No other group has this number, so it also ends the free list. */
#define IN_NO_SET 0

struct MergeGroup {
    uint32_t size;
    uint32_t split_by; /* the last set that took ids from it */
    uint32_t link;     /* where those ids went; in an empty group, the next free one */
};

Merger merger_begin(uint32_t id_count) {
    return (Merger){.group_of = NEW_ARRAY(uint32_t, id_count),
                    .groups = NEW_ARRAY(MergeGroup, (size_t)id_count + 2),
                    .id_count = id_count,
                    .group_count = 1};
}

static uint32_t new_group(Merger *merger) {
    uint32_t group = merger->first_free;
    if (group == IN_NO_SET)
        return merger->group_count++;
    merger->first_free = merger->groups[group].link;
    return group;
}

void merger_add_set(Merger *merger, IdSet set) {
    uint32_t stamp = ++merger->sets_seen;
    for (uint32_t i = 0; i < set.count; i++) {
        uint32_t old = merger->group_of[set.ids[i]];
        MergeGroup *group = &merger->groups[old];
        if (group->split_by != stamp) {
            if (group->size == 1)
                continue;
            group->split_by = stamp;
            group->link = new_group(merger);
        }
        merger->group_of[set.ids[i]] = group->link;
        merger->groups[group->link].size++;
        if (old != IN_NO_SET && --group->size == 0) {
            group->link = merger->first_free;
            merger->first_free = old;
        }
    }
}

Merged merger_finish(Merger *merger, const uint32_t *weights) {
    Merged merged = {merger->group_of, NEW_ARRAY(uint32_t, merger->group_count), 0};
    for (uint32_t group = 0; group < merger->group_count; group++)
        merger->groups[group].link = MERGED_AWAY;
    for (uint32_t id = 0; id < merger->id_count; id++) {
        uint32_t group = merger->group_of[id];
        merged.new_ids[id] = MERGED_AWAY;
        if (group == IN_NO_SET || weights[id] == 0)
            continue;
        uint32_t *new_id = &merger->groups[group].link;
        if (*new_id == MERGED_AWAY)
            merged.new_ids[id] = *new_id = merged.count++;
        merged.weights[*new_id] += weights[id];
    }
    free(merger->groups);
    *merger = (Merger){0};
    return merged;
}

uint32_t merged_renumber(const Merged *merged, IdSet set, uint32_t *out) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < set.count; i++) {
        uint32_t id = merged->new_ids[set.ids[i]];
        if (id != MERGED_AWAY)
            out[count++] = id;
    }
    return count;
}
