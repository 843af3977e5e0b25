#pragma once

/* Appends constants to a class's pool. Existing entries keep their indexes. */

#include "base/buffer.h"
#include "classfile/classfile.h"

typedef struct {
    Buffer added;
    Buffer offsets; /* a u32 for each added entry */
    uint32_t first_index;
    uint32_t next_index;
} PoolBuilder;

void pool_builder_init(PoolBuilder *pool, const ClassFile *class_file);
void pool_builder_release(PoolBuilder *pool);

/* Once either holds, the indexes that were handed out must not be used. */
bool pool_builder_overflowed(const PoolBuilder *pool);
bool pool_builder_failed(const PoolBuilder *pool);

uint16_t pool_add_utf8(PoolBuilder *pool, Text text);
uint16_t pool_add_class(PoolBuilder *pool, Text internal_name);
uint16_t pool_add_integer(PoolBuilder *pool, uint32_t value);
uint16_t pool_add_member(PoolBuilder *pool, uint8_t tag, uint16_t owner, const char *name,
                         const char *descriptor);
