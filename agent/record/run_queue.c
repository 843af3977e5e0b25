#include "record/run_queue.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

RunQueueMark run_queue_mark(void) {
    char numbers[96] = "";
    int descriptor = open("/proc/thread-self/schedstat", O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return (RunQueueMark){0};
    ssize_t length = read(descriptor, numbers, sizeof numbers - 1);
    close(descriptor);
    const char *second = length > 0 ? strchr(numbers, ' ') : NULL;
    return second ? (RunQueueMark){syscall(SYS_gettid), strtoll(second, NULL, 10)} : (RunQueueMark){0};
}

int64_t run_queue_waited_since(RunQueueMark mark) {
    RunQueueMark now = run_queue_mark();
    return now.thread == mark.thread ? now.waited_ns - mark.waited_ns : 0;
}
