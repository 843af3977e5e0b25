#pragma once

#include "base/text.h"

#include <stdint.h>

/* Growable bytes; starts zeroed. After a failed allocation appends do nothing and `failed` stays set,
 * so one check at the end covers them all. */
typedef struct {
    uint8_t *bytes;
    size_t length;
    size_t capacity;
    bool failed;
} Buffer;

void buffer_release(Buffer *buffer);
bool buffer_grow(Buffer *buffer, size_t extra);

static inline void buffer_clear(Buffer *buffer) {
    buffer->length = 0;
    buffer->failed = false;
}

static inline void buffer_append(Buffer *buffer, const void *bytes, size_t length) {
    if (length == 0 || buffer->failed)
        return;
    if ((!buffer->bytes || buffer->capacity - buffer->length < length) && !buffer_grow(buffer, length))
        return;
    memcpy(buffer->bytes + buffer->length, bytes, length);
    buffer->length += length;
}

static inline void buffer_append_text(Buffer *buffer, Text text) {
    buffer_append(buffer, text.chars, text.length);
}

/* Fixed widths are big-endian, as in class files. */
static inline void buffer_u8(Buffer *buffer, uint32_t value) {
    uint8_t byte = (uint8_t)value;
    buffer_append(buffer, &byte, 1);
}

static inline void buffer_u16(Buffer *buffer, uint32_t value) {
    uint8_t bytes[] = {(uint8_t)(value >> 8), (uint8_t)value};
    buffer_append(buffer, bytes, sizeof bytes);
}

static inline void buffer_u32(Buffer *buffer, uint32_t value) {
    buffer_u16(buffer, value >> 16);
    buffer_u16(buffer, value);
}

static inline void buffer_u64(Buffer *buffer, uint64_t value) {
    buffer_u32(buffer, (uint32_t)(value >> 32));
    buffer_u32(buffer, (uint32_t)value);
}

void buffer_patch_u16(Buffer *buffer, size_t offset, uint32_t value);
void buffer_patch_u32(Buffer *buffer, size_t offset, uint32_t value);

/* Unsigned LEB128. */
void buffer_varint(Buffer *buffer, uint64_t value);

/* A varint length, then the characters. */
void buffer_counted_text(Buffer *buffer, Text text);

static inline Text buffer_as_text(const Buffer *buffer) {
    return (Text){buffer->bytes ? (const char *)buffer->bytes : "", buffer->length};
}
