#pragma once

/* What POSIX leaves out or systems do differently. Each system has one file here, and the Makefile picks it.
 * `make lint` keeps such calls out of all other folders. */

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/stat.h>

/* The agent's file name. */
extern const char OS_AGENT_LIBRARY[];

/* The running program's path, without links. The caller frees it; NULL sets errno. */
char *os_executable_path(void);

/* When the file's contents last changed, in nanoseconds since 1970. */
int64_t os_modified_ns(const struct stat *status);

/* Never 0, and unique among the process's live threads. */
long os_thread_id(void);

/* How long this thread has stood ready to run without a processor; -1 where the system does not count. */
int64_t os_run_queue_ns(void);

/* qsort with a context. Systems order equal elements differently, so break every tie. */
typedef int OsCompare(const void *left, const void *right, void *context);
void os_sort(void *elements, size_t count, size_t size, OsCompare *compare, void *context);

/* Both ends close on exec. False sets errno. */
bool os_pipe(int ends[2]);
