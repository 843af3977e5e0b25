#include "base/buffer.h"
#include "base/cursor.h"
#include "base/error.h"
#include "base/file.h"
#include "base/hash.h"
#include "support/random.h"

#include <criterion/criterion.h>

Test(bytes, fixed_widths_are_big_endian) {
    Buffer buffer = {0};
    buffer_u16(&buffer, 0);
    buffer_u32(&buffer, 0x03040506);
    buffer_u64(&buffer, 0x0708090a0b0c0d0e);
    buffer_patch_u16(&buffer, 0, 0x0102);
    cr_assert(text_is(buffer_as_text(&buffer), "\x01\x02\x03\x04\x05\x06\x07\x08\x09\x0a\x0b\x0c\x0d\x0e"));
    Cursor cursor = cursor_over(buffer.bytes, buffer.length);
    cr_assert_eq(cursor_u16(&cursor), 0x0102);
    cr_assert_eq(cursor_u32(&cursor), 0x03040506);
    cr_assert_eq(cursor_u64(&cursor), 0x0708090a0b0c0d0e);
    cr_assert(cursor.left == 0 && !cursor.failed);
    buffer_release(&buffer);
}

Test(bytes, varints_of_every_size_come_back) {
    Buffer buffer = {0};
    Random writing = {1}, reading = {1};
    for (unsigned i = 0; i < 6400; i++)
        buffer_varint(&buffer, random_next(&writing) >> i % 64);
    Cursor cursor = cursor_over(buffer.bytes, buffer.length);
    for (unsigned i = 0; i < 6400; i++)
        cr_assert_eq(cursor_varint(&cursor), random_next(&reading) >> i % 64);
    cr_assert(cursor.left == 0 && !cursor.failed);
    buffer_release(&buffer);
}

Test(bytes, a_cursor_stays_failed_after_reading_too_far) {
    Cursor cursor = cursor_over("\x01\x02\x03", 3);
    cursor_u32(&cursor);
    cr_assert(cursor.failed);
    cr_assert_eq(cursor_u8(&cursor), 0);

    cursor = cursor_over("\x05xy", 3);
    cr_assert_eq(cursor_counted_text(&cursor).length, 0);
    cr_assert(cursor.failed);
}

Test(bytes, oversized_varints_fail) {
    Cursor cursor = cursor_over("\x80\x80\x80\x80\x10", 5);
    cursor_varint32(&cursor);
    cr_assert(cursor.failed);
    cursor = cursor_over("\x80\x80\x80\x80\x80\x80\x80\x80\x80\x80\x01", 11);
    cursor_varint(&cursor);
    cr_assert(cursor.failed);
}

Test(bytes, a_buffer_that_cannot_grow_keeps_its_bytes_and_takes_no_more) {
    Buffer buffer = {0};
    buffer_append_text(&buffer, text_of("kept"));
    cr_assert_not(buffer_grow(&buffer, SIZE_MAX));
    buffer_u8(&buffer, 'x');
    cr_assert(buffer.failed && text_is(buffer_as_text(&buffer), "kept"));
    buffer_release(&buffer);
}

Test(bytes, the_hash_is_xxh3) {
    cr_assert_eq(hash_bytes(NULL, 0, 0), 0x2d06800538d394c2);
}

Test(bytes, an_error_can_wrap_its_own_message) {
    Error error;
    cr_assert_not(error_set(&error, "cause"));
    error_format(&error, "file: %s", error.message);
    cr_assert_str_eq(error.message, "file: cause");
}

Test(bytes, an_unreadable_file_is_named_with_the_cause) {
    Buffer contents = {0};
    Error error;
    cr_assert_not(file_read("tests/data", &contents, &error));
    cr_assert_str_eq(error.message, "tests/data: Is a directory");
    buffer_release(&contents);
}
