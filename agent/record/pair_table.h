#pragma once

/* Gives dense ids from 1 to (parent, method) pairs, at 13 to 21 bytes a pair: a uthash handle alone
 * takes 56. Starts zeroed. */

#include "format/writer.h"
#include "record/allowance.h"

typedef struct {
    NodeEntry *pairs; /* by id; entry 0 is unused */
    uint32_t count;   /* the highest id */
    uint32_t capacity;
    uint32_t *slots;
    uint32_t slot_count;
} PairTable;

/* Gives 0 for a pair that is not there. */
uint32_t pair_table_find(const PairTable *table, NodeEntry pair);

/* The pair must be new. Gives 0 if there is no memory. */
uint32_t pair_table_add(PairTable *table, NodeEntry pair, Allowance *allowance);

void pair_table_release(PairTable *table, Allowance *allowance);
