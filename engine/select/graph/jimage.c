#include "select/graph/jimage.h"

#include "base/cursor.h"
#include "base/path.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

/* In the machine's byte order. Then come two tables of u32, the locations, the strings and the data. */
typedef struct {
    uint32_t magic, version, flags, resource_count, table_length, locations_size, strings_size;
} Header;

static const uint32_t MAGIC = 0xcafedada, VERSION = 1 << 16;

/* A location is a list of these, each a byte with its kind and length and then a big-endian number. */
enum { END, MODULE, PARENT, BASE, EXTENSION, OFFSET, COMPRESSED_SIZE, SIZE, ATTRIBUTE_COUNT };

static Cursor from(Cursor whole, uint64_t offset) {
    cursor_take(&whole, offset);
    return whole;
}

static void read_location(Cursor in, uint64_t attributes[ATTRIBUTE_COUNT]) {
    for (uint8_t head; (head = cursor_u8(&in)) >> 3 != END && head >> 3 < ATTRIBUTE_COUNT;)
        for (int i = 0; i <= (head & 7); i++)
            attributes[head >> 3] = attributes[head >> 3] << 8 | cursor_u8(&in);
}

static bool string_is(Cursor strings, uint64_t offset, Text text) {
    Cursor in = from(strings, offset);
    return text_equal(cursor_text(&in, text.length), text) && cursor_u8(&in) == 0 && !in.failed;
}

static bool find_class(Cursor image, Text name, Buffer *contents) {
    Header header;
    memcpy(&header, cursor_take(&image, sizeof header).at, sizeof header);
    cursor_take(&image, (size_t)header.table_length * sizeof(uint32_t));
    Cursor offsets = cursor_take(&image, (size_t)header.table_length * sizeof(uint32_t));
    Cursor locations = cursor_take(&image, header.locations_size),
           strings = cursor_take(&image, header.strings_size);
    if (image.failed || header.magic != MAGIC || header.version != VERSION)
        return false;
    Text package = path_parent(name), base = path_last_name(name);
    for (uint32_t offset; offsets.left > 0;) {
        memcpy(&offset, cursor_take(&offsets, sizeof offset).at, sizeof offset);
        uint64_t found[ATTRIBUTE_COUNT] = {0};
        read_location(from(locations, offset), found);
        if (string_is(strings, found[BASE], base) && string_is(strings, found[PARENT], package) &&
            string_is(strings, found[EXTENSION], text_of("class")) && found[COMPRESSED_SIZE] == 0) {
            Cursor data = from(image, found[OFFSET]);
            buffer_clear(contents);
            buffer_append_text(contents, cursor_text(&data, found[SIZE]));
            return !data.failed && !contents->failed;
        }
    }
    return false;
}

bool jimage_read_class(const char *path, Text internal_name, Buffer *contents) {
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return false;
    struct stat status;
    size_t size = fstat(descriptor, &status) == 0 ? (size_t)status.st_size : 0;
    void *bytes =
        size >= sizeof(Header) ? mmap(NULL, size, PROT_READ, MAP_PRIVATE, descriptor, 0) : MAP_FAILED;
    close(descriptor);
    if (bytes == MAP_FAILED)
        return false;
    bool found = find_class(cursor_over(bytes, size), internal_name, contents);
    munmap(bytes, size);
    return found;
}
