#pragma once

/* Finds the requirements that exactly the same sets hold, by partition refinement: one pass, no hashing. */

#include "model/suite.h"

#define MERGED_AWAY UINT32_MAX

typedef struct MergeGroup MergeGroup;

typedef struct {
    uint32_t *group_of;
    MergeGroup *groups;
    uint32_t id_count;
    uint32_t group_count;
    uint32_t first_free;
    uint32_t sets_seen;
} Merger;

/* The first id of each group stands for it, so renumbering keeps a list ascending. */
typedef struct {
    uint32_t *new_ids; /* by old id, or MERGED_AWAY */
    uint32_t *weights; /* by new id: the sum over its group */
    uint32_t count;
} Merged;

Merger merger_begin(uint32_t id_count);
void merger_add_set(Merger *merger, IdSet set);
/* Ids of weight 0, and ids in no set, vanish. Releases the merger; the caller frees the result's arrays. */
Merged merger_finish(Merger *merger, const uint32_t *weights);

/* Writes the new ids of `set` to `out`, which may start at or before `set.ids`, and returns their count. */
uint32_t merged_renumber(const Merged *merged, IdSet set, uint32_t *out);
