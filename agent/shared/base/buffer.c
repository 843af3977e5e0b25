#include "base/buffer.h"

#include <stdlib.h>

void buffer_release(Buffer *buffer) {
    free(buffer->bytes);
    *buffer = (Buffer){0};
}

bool buffer_grow(Buffer *buffer, size_t extra) {
    size_t capacity = buffer->capacity ? buffer->capacity : 64;
    while (capacity - buffer->length < extra && capacity <= SIZE_MAX / 2)
        capacity *= 2;
    uint8_t *bytes = capacity - buffer->length < extra ? NULL : realloc(buffer->bytes, capacity);
    if (!bytes) {
        buffer->failed = true;
        return false;
    }
    buffer->bytes = bytes;
    buffer->capacity = capacity;
    return true;
}

void buffer_patch_u16(Buffer *buffer, size_t offset, uint32_t value) {
    if (offset + 2 > buffer->length)
        return;
    buffer->bytes[offset] = (uint8_t)(value >> 8);
    buffer->bytes[offset + 1] = (uint8_t)value;
}

void buffer_patch_u32(Buffer *buffer, size_t offset, uint32_t value) {
    buffer_patch_u16(buffer, offset, value >> 16);
    buffer_patch_u16(buffer, offset + 2, value);
}

void buffer_varint(Buffer *buffer, uint64_t value) {
    for (; value >= 0x80; value >>= 7)
        buffer_u8(buffer, (uint32_t)(value & 0x7f) | 0x80);
    buffer_u8(buffer, (uint32_t)value);
}

void buffer_counted_text(Buffer *buffer, Text text) {
    buffer_varint(buffer, text.length);
    buffer_append_text(buffer, text);
}
