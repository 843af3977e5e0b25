#pragma once

#include "base/text.h"

#include <stdint.h>

#define NAME_NOT_FOUND UINT32_MAX

/* The bytes of a number or an array of numbers, to serve as a name. */
#define NAME_OF_VALUE(variable) ((Text){(const char *)&(variable), sizeof(variable)})

/* Gives each distinct name the next index from 0, and keeps a copy of it. A name may hold any bytes.
 * Starts zeroed. */
typedef struct {
    uint32_t count;
    struct NameSlot *slots;
    size_t slot_count;
    char **names;
    size_t name_capacity;
    struct NameChunk *chunk;
} NameTable;

/* The name's index; it was new if that equals `count` before the call. */
uint32_t name_table_add(NameTable *table, Text name);
uint32_t name_table_find(const NameTable *table, Text name);

/* Adds many at once, which hides the cache misses of a large table. */
void name_table_add_all(NameTable *table, const Text *names, size_t count, uint32_t *indexes);

/* A table that starts with the other's names, and borrows their bytes. */
NameTable name_table_extend(const NameTable *base);

/* Terminated, and valid until the table is released. */
const char *name_table_name(const NameTable *table, uint32_t index);

void name_table_release(NameTable *table);
