#include "record/run_queue.h"

#include "base/clock.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

enum { FRESH_NS = 1000000 };

static _Atomic int64_t paused_ns;

void run_queue_add_pause(int64_t ns) {
    paused_ns += ns;
}

/* Gives -1 where the kernel does not count. */
static int64_t ask_kernel(void) {
    char numbers[96] = "";
    int descriptor = open("/proc/thread-self/schedstat", O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return -1;
    ssize_t length = read(descriptor, numbers, sizeof numbers - 1);
    close(descriptor);
    const char *second = length > 0 ? strchr(numbers, ' ') : NULL;
    return second ? strtoll(second, NULL, 10) : -1;
}

RunQueueMark run_queue_mark(RunQueue *queue) {
    long thread = syscall(SYS_gettid);
    int64_t now = clock_monotonic_ns();
    if (thread != queue->answer.thread || now - queue->asked_at > FRESH_NS)
        *queue = (RunQueue){{thread, ask_kernel()}, now};
    if (queue->answer.waited_ns < 0)
        return (RunQueueMark){0};
    return (RunQueueMark){thread, queue->answer.waited_ns + paused_ns};
}

int64_t run_queue_waited_since(RunQueue *queue, RunQueueMark mark) {
    RunQueueMark now = run_queue_mark(queue);
    return now.thread == mark.thread ? now.waited_ns - mark.waited_ns : 0;
}
