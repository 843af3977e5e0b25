#pragma once

/* Gives each method one id by its names, whichever loader defines it and however often. Starts zeroed. */

#include "base/table.h"
#include "format/writer.h"
#include "record/allowance.h"

typedef struct {
    UT_hash_handle hh;
    MethodRecord record;
    bool written;
    bool is_gap; /* it has its entry probe, and lacks others */
    bool calls_gap;
    uint32_t gaps_checked;
    bool lacks_branches;
    uint32_t callee_count;
    uint32_t callees[]; /* call_signature of each call that it makes; its key follows */
} Method;

typedef struct ClassName ClassName;

typedef struct {
    ClassName *classes;
    Method *by_name;
    Method **by_id;
    uint32_t count;
    uint32_t capacity;
    Buffer key;
} MethodTable;

/* Ignores `record->id`. Gives NULL if there is no memory. */
Method *method_table_intern(MethodTable *table, const MethodRecord *record, const uint32_t *callees,
                            uint32_t callee_count, Allowance *allowance);

static inline Method *method_table_get(const MethodTable *table, uint32_t id) {
    return id > 0 && id <= table->count ? table->by_id[id] : NULL;
}

void method_table_release(MethodTable *table);

/* What a call site and every method that it might reach have in common. Names as in class files. */
uint32_t call_signature(Text owner, Text name, Text descriptor);
