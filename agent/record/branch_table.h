#pragma once

/* Gives ids to the branches of each version of a method, whichever loader defines it and however often. An
 * id is also the branch's place in the pages of agent/java/java/lang/CoppiceSheet.java. Starts zeroed. */

#include "base/table.h"
#include "flow/implied.h"
#include "record/allowance.h"

enum { BRANCHES_PER_PAGE = 1 << 16, MOST_PAGES = 1 << 11, MOST_BRANCHES_PER_METHOD = 1 << 15 };

typedef struct {
    UT_hash_handle hh;
    uint64_t key;
    uint32_t method, first_id, count;
    bool written;
    Cursor encoded; /* its blocks, which lie after `implies` */
    uint32_t implies[];
} BranchedMethod;

typedef struct {
    BranchedMethod *by_key;
    BranchedMethod **by_id; /* ascending */
    uint32_t count, capacity;
    uint32_t last_id;
} BranchTable;

/* Gives NULL if there is no memory. */
const BranchedMethod *branch_table_intern(BranchTable *table, uint32_t method, Cursor encoded,
                                          const Implication *implications, uint32_t count,
                                          Allowance *allowance);

/* The method that has this branch, or NULL. */
BranchedMethod *branch_table_find(const BranchTable *table, uint32_t id);

void branch_table_release(BranchTable *table);
