#pragma once

/* The JVM's recording file, and the agent's few words on stderr. Records wait in `pending` until the
 * file is opened, which happens only in a JVM that runs a test. */

#include "base/buffer.h"

enum { MOST_WARNINGS = 16 };

typedef struct {
    Buffer pending;
    enum { JOURNAL_WAITING, JOURNAL_OPEN, JOURNAL_STOPPED } state;
    int descriptor;
    char *path;
    uint64_t warnings[MOST_WARNINGS];
    uint32_t warning_count;
} Journal;

/* Makes the directory if need be, and a file that no other JVM has, whose name starts with `prefix`.
 * `opening` goes in ahead of what is pending. */
void journal_open(Journal *journal, const char *directory, const char *prefix, const Buffer *opening);

/* After a failed write it warns and stops, and the file keeps its whole records. */
void journal_flush(Journal *journal);
void journal_stop(Journal *journal);

/* Says it on stderr and in the file, once. */
void journal_warn(Journal *journal, const char *format, ...) __attribute__((format(printf, 2, 3)));
