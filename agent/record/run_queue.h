#pragma once

/* How long a thread has stood ready to run while others had the CPU, or the garbage collector had stopped
 * them all. It tells a busy machine, or an unlucky moment, from a slower test. */

#include <stdint.h>

typedef struct {
    long thread;
    int64_t waited_ns;
} RunQueueMark;

/* The kernel's latest answer. Asking takes longer than a small test, so one answer serves for a millisecond.
 */
typedef struct {
    RunQueueMark answer;
    int64_t asked_at;
} RunQueue;

/* Adds to the waiting of every thread. It takes no lock. */
void run_queue_add_pause(int64_t ns);

/* The current thread, as marks name it. */
long run_queue_thread(void);

RunQueueMark run_queue_mark(RunQueue *queue);

/* Gives 0 on another thread than the mark's, or where the kernel does not count. */
int64_t run_queue_waited_since(RunQueue *queue, RunQueueMark mark);
