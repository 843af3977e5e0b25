#include "record/subject_table.h"

#include <stdlib.h>

/* What malloc and a hash bucket add to an entry. */
enum { ENTRY_OVERHEAD = 32, SITE_KEY = SUBJECT_KIND_COUNT };

struct SubjectEntry {
    UT_hash_handle hh;
    uint32_t id;
    char key[];
};

static void set_key(SubjectTable *table, uint32_t kind, Text name) {
    buffer_clear(&table->key);
    buffer_u8(&table->key, kind);
    buffer_append_text(&table->key, name);
}

static const SubjectEntry *find_key(const SubjectTable *table) {
    SubjectEntry *found = NULL;
    if (!table->key.failed)
        HASH_FIND(hh, table->entries, table->key.bytes, (unsigned)table->key.length, found);
    return found;
}

static bool add_key(SubjectTable *table, uint32_t id, Allowance *allowance) {
    size_t size = sizeof(SubjectEntry) + table->key.length;
    if (table->key.failed || !allowance_take(allowance, size + ENTRY_OVERHEAD, FOR_BOOKKEEPING))
        return false;
    SubjectEntry *entry = calloc(1, size);
    if (!entry)
        return false;
    entry->id = id;
    memcpy(entry->key, table->key.bytes, table->key.length);
    HASH_ADD_KEYPTR(hh, table->entries, entry->key, (unsigned)table->key.length, entry);
    if (table_added(entry))
        return true;
    free(entry);
    return false;
}

uint32_t subject_table_find(SubjectTable *table, SubjectKind kind, Text name) {
    set_key(table, kind, name);
    const SubjectEntry *found = find_key(table);
    return found ? found->id : 0;
}

uint32_t subject_table_add(SubjectTable *table, SubjectKind kind, Text name, Allowance *allowance) {
    set_key(table, kind, name);
    return add_key(table, table->count + 1, allowance) ? ++table->count : 0;
}

bool subject_table_add_site(SubjectTable *table, const SiteRecord *site, Allowance *allowance) {
    set_key(table, SITE_KEY, site->reader);
    buffer_counted_text(&table->key, site->entry);
    buffer_u32(&table->key, site->subject);
    buffer_u32(&table->key, site->method);
    if (find_key(table))
        return false;
    (void)add_key(table, 0, allowance);
    return true;
}

void subject_table_release(SubjectTable *table) {
    TABLE_FREE(table->entries);
    buffer_release(&table->key);
    *table = (SubjectTable){0};
}
