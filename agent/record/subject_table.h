#pragma once

/* Gives each subject one id by its kind and name, and remembers which Site records were written. Starts
 * zeroed. */

#include "base/table.h"
#include "format/writer.h"
#include "record/allowance.h"

typedef struct SubjectEntry SubjectEntry;

typedef struct {
    SubjectEntry *entries;
    uint32_t count;
    Buffer key;
} SubjectTable;

/* Gives 0 for a subject that is not there. */
uint32_t subject_table_find(SubjectTable *table, SubjectKind kind, Text name);

/* The subject must be new. Gives 0 if there is no memory. */
uint32_t subject_table_add(SubjectTable *table, SubjectKind kind, Text name, Allowance *allowance);

/* False if the table has it already. Without memory it is new each time. */
bool subject_table_add_site(SubjectTable *table, const SiteRecord *site, Allowance *allowance);

void subject_table_release(SubjectTable *table);
