#pragma once

/* uthash that survives a failed allocation: after an add, ask table_added. */

#define HASH_NONFATAL_OOM 1
#include <uthash.h>

#define table_added(entry) ((entry)->hh.tbl != NULL)

/* Empties a table whose entries each came from one malloc. */
#define TABLE_FREE(head)                                                                                     \
    do {                                                                                                     \
        __typeof__(head) entry_ = (head);                                                                    \
        HASH_CLEAR(hh, head);                                                                                \
        while (entry_) {                                                                                     \
            __typeof__(head) next_ = entry_->hh.next;                                                        \
            free(entry_);                                                                                    \
            entry_ = next_;                                                                                  \
        }                                                                                                    \
    } while (0)
