#include "record/journal.h"

#include "base/clock.h"
#include "base/hash.h"
#include "base/path.h"
#include "format/writer.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { KEPT_BUFFER_SIZE = 1 << 18, NAME_ATTEMPTS = 100 };

void journal_warn(Journal *journal, const char *format, ...) {
    char message[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    uint64_t hash = hash_text(text_of(message), 0);
    for (uint32_t i = 0; i < journal->warning_count; i++)
        if (journal->warnings[i] == hash)
            return;
    if (journal->warning_count == MOST_WARNINGS)
        return;
    journal->warnings[journal->warning_count++] = hash;
    dprintf(STDERR_FILENO, "coppice: %s\n", message);
    if (journal->state != JOURNAL_STOPPED)
        write_trouble(&journal->pending, message);
}

void journal_stop(Journal *journal) {
    if (journal->state == JOURNAL_OPEN)
        close(journal->descriptor);
    journal->state = JOURNAL_STOPPED;
    buffer_release(&journal->pending);
    free(journal->path);
    journal->path = NULL;
}

static void give_up(Journal *journal, const char *path, int problem) {
    journal_warn(journal, "cannot write %s: %s; the tests go on unrecorded", path, strerror(problem));
    journal_stop(journal);
}

static void write_all(Journal *journal, const Buffer *bytes) {
    int problem = bytes->failed ? ENOMEM : 0;
    for (size_t done = 0; done < bytes->length && !problem;) {
        ssize_t count = write(journal->descriptor, bytes->bytes + done, bytes->length - done);
        if (count > 0)
            done += (size_t)count;
        else if (count == 0 || errno != EINTR)
            problem = count == 0 ? ENOSPC : errno;
    }
    if (problem)
        give_up(journal, journal->path, problem);
}

void journal_flush(Journal *journal) {
    if (journal->state == JOURNAL_WAITING)
        return;
    if (journal->state == JOURNAL_OPEN)
        write_all(journal, &journal->pending);
    if (journal->pending.capacity > KEPT_BUFFER_SIZE)
        buffer_release(&journal->pending);
    buffer_clear(&journal->pending);
}

/* Two containers can have the same process id, so only O_EXCL makes a name safe. */
static int create_file(Journal *journal, const char *directory, const char *prefix) {
    for (int attempt = 0; attempt < NAME_ATTEMPTS; attempt++) {
        char *path;
        if (asprintf(&path, "%s/%s%" PRId64 "-%d" RECORDING_SUFFIX, directory, prefix, clock_unix_ns() / 1000,
                     getpid()) < 0)
            return ENOMEM;
        journal->descriptor = open(path, O_WRONLY | O_CREAT | O_EXCL | O_APPEND | O_CLOEXEC, 0666);
        if (journal->descriptor >= 0) {
            journal->path = path;
            return 0;
        }
        int problem = errno;
        free(path);
        if (problem != EEXIST)
            return problem;
    }
    return EEXIST;
}

void journal_open(Journal *journal, const char *directory, const char *prefix, const Buffer *opening) {
    if (journal->state != JOURNAL_WAITING)
        return;
    path_make_directories(directory); /* a failure shows when the file is created */
    int problem = create_file(journal, directory, prefix);
    if (problem) {
        give_up(journal, directory, problem);
        return;
    }
    journal->state = JOURNAL_OPEN;
    write_all(journal, opening);
    journal_flush(journal);
}
