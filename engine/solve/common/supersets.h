#pragma once

/* Subset tests on a table whose rows and columns die off. Rows and columns are treated alike, as the lines
 * of two sides: a line's members are lines of the other side. */

#include "solve/common/incidence.h"

typedef struct {
    const Incidence *lines;
    uint32_t *sizes; /* live members, kept up to date by the owner; 0 for a dead line */
} Side;

Side side_of(const Incidence *lines);

typedef struct Probe Probe;

/* Walks the live lines that hold every live member of one line, in ascending order. */
typedef struct {
    const Side *side, *other;
    uint32_t line;
    uint32_t next;
    Probe *probes;
    uint32_t probe_count;
    size_t capacity;
    /* The witness_bit of each member that ruled a line out. While these live, no new superset can appear. */
    uint64_t witnesses;
} SupersetSearch;

static inline uint64_t witness_bit(uint32_t member) {
    return (uint64_t)1 << (member * 2654435761u >> 26);
}

/* `search` is zeroed or used before; `line` is alive. */
void supersets_begin(SupersetSearch *search, const Side *side, const Side *other, uint32_t line);
bool supersets_next(SupersetSearch *search, uint32_t *superset);
void supersets_release(SupersetSearch *search);
