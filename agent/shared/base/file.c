#include "base/file.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

enum { READ_STEP = 16384 };

static int read_to_end(int descriptor, Buffer *contents) {
    for (;;) {
        if (contents->length == contents->capacity && !buffer_grow(contents, READ_STEP))
            return ENOMEM;
        ssize_t count =
            read(descriptor, contents->bytes + contents->length, contents->capacity - contents->length);
        if (count == 0)
            return 0;
        if (count > 0)
            contents->length += (size_t)count;
        else if (errno != EINTR)
            return errno;
    }
}

bool file_read(const char *path, Buffer *contents, Error *error) {
    buffer_clear(contents);
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return error_set(error, "%s: %s", path, strerror(errno));
    int problem = read_to_end(descriptor, contents);
    close(descriptor);
    return problem == 0 || error_set(error, "%s: %s", path, strerror(problem));
}
