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

bool file_write_and_hold(const char *path, Text contents, int *hold, Error *error) {
    *hold = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    errno = *hold < 0 ? errno : ENOSPC; /* a short write sets none */
    if (*hold < 0 || write(*hold, contents.chars, contents.length) != (ssize_t)contents.length)
        return error_set(error, "%s: %s", path, strerror(errno));
    /* Where a file system has no locks, the file counts as held for as long as it exists. */
    fcntl(*hold, F_SETLK, &(struct flock){.l_type = F_WRLCK});
    return true;
}

bool file_is_abandoned(const char *path) {
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return errno == ENOENT;
    struct flock lock = {.l_type = F_RDLCK};
    bool unlocked = fcntl(descriptor, F_GETLK, &lock) == 0 && lock.l_type == F_UNLCK;
    close(descriptor);
    return unlocked;
}
