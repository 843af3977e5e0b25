#include "record/method_table.h"

#include "base/hash.h"

/* What malloc and a hash bucket add to an entry. */
enum { ENTRY_OVERHEAD = 32 };

struct ClassName {
    UT_hash_handle hh;
    char chars[];
};

static void *new_entry(size_t size, Allowance *allowance) {
    return allowance_take(allowance, size + ENTRY_OVERHEAD, FOR_BOOKKEEPING) ? calloc(1, size) : NULL;
}

static ClassName *intern_class(MethodTable *table, Text name, Allowance *allowance) {
    ClassName *found;
    HASH_FIND(hh, table->classes, name.chars, (unsigned)name.length, found);
    if (found || !(found = new_entry(sizeof *found + name.length, allowance)))
        return found;
    memcpy(found->chars, name.chars, name.length);
    HASH_ADD_KEYPTR(hh, table->classes, found->chars, (unsigned)name.length, found);
    if (table_added(found))
        return found;
    free(found);
    return NULL;
}

static bool reserve_id(MethodTable *table, Allowance *allowance) {
    if (table->count + 1 < table->capacity)
        return true;
    uint32_t capacity = 2 * table->capacity + 1024;
    Method **by_id = allowance_grow(allowance, table->by_id, table->capacity * sizeof(Method *),
                                    capacity * sizeof(Method *), FOR_BOOKKEEPING);
    if (!by_id)
        return false;
    table->by_id = by_id;
    table->capacity = capacity;
    return true;
}

Method *method_table_intern(MethodTable *table, const MethodRecord *record, const uint32_t *callees,
                            uint32_t callee_count, Allowance *allowance) {
    ClassName *owner = intern_class(table, record->class_name, allowance);
    Buffer *key = &table->key;
    buffer_clear(key);
    buffer_append_text(key, record->name);
    buffer_append_text(key, record->descriptor);
    buffer_u8(key, record->kind);
    buffer_u64(key, (uintptr_t)owner);
    if (!owner || key->failed)
        return NULL;
    unsigned hash = (unsigned)hash_bytes(key->bytes, key->length, 0);
    Method *method;
    HASH_FIND_BYHASHVALUE(hh, table->by_name, key->bytes, (unsigned)key->length, hash, method);
    if (method || !reserve_id(table, allowance))
        return method;

    size_t callees_size = callee_count * sizeof *callees;
    if (!(method = new_entry(sizeof *method + callees_size + key->length, allowance)))
        return NULL;
    if (callee_count > 0)
        memcpy(method->callees, callees, callees_size);
    method->callee_count = callee_count;
    char *names = memcpy(method->callees + callee_count, key->bytes, key->length);
    method->record = (MethodRecord){table->count + 1,
                                    record->kind,
                                    {owner->chars, record->class_name.length},
                                    {names, record->name.length},
                                    {names + record->name.length, record->descriptor.length}};
    HASH_ADD_KEYPTR_BYHASHVALUE(hh, table->by_name, names, (unsigned)key->length, hash, method);
    if (!table_added(method)) {
        free(method);
        return NULL;
    }
    return table->by_id[++table->count] = method;
}

void method_table_release(MethodTable *table) {
    TABLE_FREE(table->by_name);
    TABLE_FREE(table->classes);
    free(table->by_id);
    buffer_release(&table->key);
    *table = (MethodTable){0};
}

uint32_t call_signature(Text owner, Text name, Text descriptor) {
    /* Any other method may be reached through a subclass or an interface. */
    uint64_t seed = text_is(name, "<init>") ? hash_text(owner, 0) : 0;
    return (uint32_t)hash_text(name, hash_text(descriptor, seed));
}
