#pragma once

#include "base/text.h"

#include <stdint.h>

/* Reads borrowed bytes. Past the end every read gives zero and `failed` stays set, so one check at the
 * end covers them all. The encodings are those of buffer.h. */
typedef struct {
    const uint8_t *at;
    size_t left;
    bool failed;
} Cursor;

static inline Cursor cursor_over(const void *bytes, size_t length) {
    return (Cursor){bytes, length, false};
}

static inline void cursor_fail(Cursor *cursor) {
    cursor->left = 0;
    cursor->failed = true;
}

/* The next `length` bytes as a cursor of their own; a failed one if there are fewer. */
static inline Cursor cursor_take(Cursor *cursor, size_t length) {
    if (cursor->failed || length > cursor->left) {
        cursor_fail(cursor);
        return *cursor;
    }
    Cursor taken = cursor_over(cursor->at, length);
    if (length) {
        cursor->at += length;
        cursor->left -= length;
    }
    return taken;
}

static inline uint8_t cursor_u8(Cursor *cursor) {
    Cursor taken = cursor_take(cursor, 1);
    return taken.failed ? 0 : taken.at[0];
}

static inline uint16_t cursor_u16(Cursor *cursor) {
    Cursor taken = cursor_take(cursor, 2);
    return (uint16_t)(taken.failed ? 0 : taken.at[0] << 8 | taken.at[1]);
}

static inline uint32_t cursor_u32(Cursor *cursor) {
    uint32_t high = cursor_u16(cursor);
    return high << 16 | cursor_u16(cursor);
}

static inline uint64_t cursor_u64(Cursor *cursor) {
    uint64_t high = cursor_u32(cursor);
    return high << 32 | cursor_u32(cursor);
}

static inline uint64_t cursor_varint(Cursor *cursor) {
    uint64_t value = 0;
    for (unsigned shift = 0; shift < 64; shift += 7) {
        uint8_t byte = cursor_u8(cursor);
        value |= (uint64_t)(byte & 0x7f) << shift;
        if (byte < 0x80)
            return value;
    }
    cursor_fail(cursor);
    return 0;
}

static inline uint32_t cursor_varint32(Cursor *cursor) {
    uint64_t value = cursor_varint(cursor);
    if (value <= UINT32_MAX)
        return (uint32_t)value;
    cursor_fail(cursor);
    return 0;
}

static inline Text cursor_text(Cursor *cursor, size_t length) {
    Cursor taken = cursor_take(cursor, length);
    return taken.left ? (Text){(const char *)taken.at, length} : (Text){"", 0};
}

static inline Text cursor_counted_text(Cursor *cursor) {
    return cursor_text(cursor, cursor_varint32(cursor));
}
