#include "import/text_lines.h"

#include "support/memory.h"

#include <errno.h>
#include <stdint.h>
#include <stdlib.h>

enum { BLOCK_SIZE = 1 << 18, LONGEST_MARK = 3 };

void text_lines_open(TextLines *lines, FILE *stream) {
    *lines = (TextLines){.stream = stream, .last = '\n', .raw = reallocate(NULL, BLOCK_SIZE + 1, 1)};
    lines->raw_left = fread(lines->raw, 1, LONGEST_MARK, stream);
    Text start = {lines->raw, lines->raw_left};
    if (text_is(start, "\xef\xbb\xbf"))
        lines->raw_left = 0;
    lines->utf16 = text_starts_with(start, "\xff\xfe") || text_starts_with(start, "\xfe\xff");
    if (lines->utf16) {
        lines->converter = iconv_open("UTF-8", "UTF-16");
        lines->decoded = reallocate(NULL, BLOCK_SIZE, 2);
    }
}

static bool has_converter(const TextLines *lines) {
    return lines->utf16 && (intptr_t)lines->converter != -1;
}

void text_lines_release(TextLines *lines) {
    if (has_converter(lines))
        iconv_close(lines->converter);
    free(lines->raw);
    free(lines->decoded);
}

static bool decode_utf16(TextLines *lines, size_t size, Error *error) {
    char *in = lines->raw, *out = lines->decoded;
    size_t room = (size_t)BLOCK_SIZE * 2;
    if (!has_converter(lines) || (iconv(lines->converter, &in, &size, &out, &room) == (size_t)-1 &&
                                  (errno != EINVAL || feof(lines->stream))))
        return error_set(error, "cannot be read as UTF-16; save it as UTF-8");
    memmove(lines->raw, in, size);
    lines->raw_left = size;
    *out = '\0';
    lines->rest = (Text){lines->decoded, (size_t)(out - lines->decoded)};
    return true;
}

static bool read_block(TextLines *lines, Error *error) {
    size_t size =
        lines->raw_left + fread(lines->raw + lines->raw_left, 1, BLOCK_SIZE - lines->raw_left, lines->stream);
    if (ferror(lines->stream))
        return error_set(error, "%s", strerror(errno));
    lines->raw[size] = '\0';
    lines->raw_left = 0;
    lines->rest = (Text){lines->raw, size};
    if (lines->utf16 && !decode_utf16(lines, size, error))
        return false;
    return strlen(lines->rest.chars) == lines->rest.length ||
           error_set(error, "not a text file; save it as CSV in UTF-8");
}

bool text_lines_next(TextLines *lines, Text *piece, Error *error) {
    if (lines->rest.length == 0)
        lines->failed = !read_block(lines, error);
    if (lines->failed || lines->rest.length == 0)
        return false;
    const char *start = lines->rest.chars;
    size_t length = strcspn(start, "\r\n");
    length += start[length] == '\r';
    length += start[length] == '\n';
    lines->line += lines->last == '\n' || (lines->last == '\r' && *start != '\n');
    lines->last = start[length - 1];
    *piece = (Text){start, length};
    lines->rest = (Text){start + length, lines->rest.length - length};
    return true;
}
