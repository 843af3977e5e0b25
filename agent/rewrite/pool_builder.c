#include "rewrite/pool_builder.h"

void pool_builder_init(PoolBuilder *pool, const ClassFile *class_file) {
    *pool = (PoolBuilder){.first_index = class_file->pool_count, .next_index = class_file->pool_count};
}

void pool_builder_release(PoolBuilder *pool) {
    buffer_release(&pool->added);
    buffer_release(&pool->offsets);
}

bool pool_builder_overflowed(const PoolBuilder *pool) {
    return pool->next_index > UINT16_MAX;
}

bool pool_builder_failed(const PoolBuilder *pool) {
    return pool->added.failed || pool->offsets.failed;
}

static uint16_t keep_entry(PoolBuilder *pool, size_t start) {
    buffer_u32(&pool->offsets, (uint32_t)start);
    return (uint16_t)pool->next_index++;
}

/* Takes back the entry at `start` if an equal one was added before. An entry's first bytes fix its
 * length, so comparing prefixes is enough. */
static uint16_t share_entry(PoolBuilder *pool, size_t start) {
    if (pool_builder_failed(pool) || pool_builder_overflowed(pool))
        return 0;
    size_t length = pool->added.length - start;
    Cursor offsets = cursor_over(pool->offsets.bytes, pool->offsets.length);
    for (uint32_t index = pool->first_index; index < pool->next_index; index++) {
        if (memcmp(pool->added.bytes + cursor_u32(&offsets), pool->added.bytes + start, length) == 0) {
            pool->added.length = start;
            return (uint16_t)index;
        }
    }
    return keep_entry(pool, start);
}

uint16_t pool_add_utf8(PoolBuilder *pool, Text text) {
    size_t start = pool->added.length;
    buffer_u8(&pool->added, CONSTANT_UTF8);
    buffer_u16(&pool->added, (uint32_t)text.length);
    buffer_append_text(&pool->added, text);
    return share_entry(pool, start);
}

uint16_t pool_add_class(PoolBuilder *pool, Text internal_name) {
    uint16_t name = pool_add_utf8(pool, internal_name);
    size_t start = pool->added.length;
    buffer_u8(&pool->added, CONSTANT_CLASS);
    buffer_u16(&pool->added, name);
    return share_entry(pool, start);
}

uint16_t pool_add_integer(PoolBuilder *pool, uint32_t value) {
    size_t start = pool->added.length;
    buffer_u8(&pool->added, CONSTANT_INTEGER);
    buffer_u32(&pool->added, value);
    return keep_entry(pool, start);
}

static uint16_t add_pair(PoolBuilder *pool, uint8_t tag, uint16_t first, uint16_t second) {
    size_t start = pool->added.length;
    buffer_u8(&pool->added, tag);
    buffer_u16(&pool->added, first);
    buffer_u16(&pool->added, second);
    return share_entry(pool, start);
}

uint16_t pool_add_member(PoolBuilder *pool, uint8_t tag, uint16_t owner, const char *name,
                         const char *descriptor) {
    uint16_t name_index = pool_add_utf8(pool, text_of(name));
    uint16_t descriptor_index = pool_add_utf8(pool, text_of(descriptor));
    return add_pair(pool, tag, owner, add_pair(pool, CONSTANT_NAME_AND_TYPE, name_index, descriptor_index));
}
