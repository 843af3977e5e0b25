#include "record/run_queue.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

static _Atomic int64_t paused_ns;

void run_queue_add_pause(int64_t ns) {
    paused_ns += ns;
}

RunQueueMark run_queue_mark(void) {
    char numbers[96] = "";
    int descriptor = open("/proc/thread-self/schedstat", O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return (RunQueueMark){0};
    ssize_t length = read(descriptor, numbers, sizeof numbers - 1);
    close(descriptor);
    const char *second = length > 0 ? strchr(numbers, ' ') : NULL;
    if (!second)
        return (RunQueueMark){0};
    return (RunQueueMark){syscall(SYS_gettid), strtoll(second, NULL, 10) + paused_ns};
}

int64_t run_queue_waited_since(RunQueueMark mark) {
    RunQueueMark now = run_queue_mark();
    return now.thread == mark.thread ? now.waited_ns - mark.waited_ns : 0;
}
