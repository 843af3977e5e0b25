#pragma once

/* How long a thread has stood ready to run while others had the CPU. It tells a busy machine from a
 * slower test. */

#include <stdint.h>

typedef struct {
    long thread;
    int64_t waited_ns;
} RunQueueMark;

RunQueueMark run_queue_mark(void);

/* Gives 0 on another thread than the mark's, or where the kernel does not count. */
int64_t run_queue_waited_since(RunQueueMark mark);
