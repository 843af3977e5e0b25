#pragma once

/* A set of dense ids. Emptying it takes time by what it holds, not by the highest id, so one can be
 * reused for test after test. Starts zeroed. */

#include "record/allowance.h"

#include <stdint.h>

typedef struct {
    uint64_t *bits;
    uint32_t word_count;
    uint32_t *ids;
    uint32_t count;
    uint32_t capacity;
} IdMarks;

static inline bool id_marks_has(const IdMarks *marks, uint32_t id) {
    return id / 64 < marks->word_count && (marks->bits[id / 64] >> (id % 64) & 1);
}

/* False if there is no memory. */
bool id_marks_add(IdMarks *marks, uint32_t id, Allowance *allowance);

/* Takes back the latest additions. */
void id_marks_truncate(IdMarks *marks, uint32_t count);

void id_marks_sort(IdMarks *marks);
void id_marks_release(IdMarks *marks, Allowance *allowance);
