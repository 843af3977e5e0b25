#include "record/run_queue.h"

#include "base/clock.h"
#include "os/os.h"

enum { FRESH_NS = 1000000 };

static _Atomic int64_t paused_ns;

void run_queue_add_pause(int64_t ns) {
    paused_ns += ns;
}

long run_queue_thread(void) {
    static _Thread_local long id;
    return id ? id : (id = os_thread_id());
}

RunQueueMark run_queue_mark(RunQueue *queue) {
    long thread = run_queue_thread();
    int64_t now = clock_monotonic_ns();
    if (thread != queue->answer.thread || now - queue->asked_at > FRESH_NS)
        *queue = (RunQueue){{thread, os_run_queue_ns()}, now};
    if (queue->answer.waited_ns < 0)
        return (RunQueueMark){0};
    return (RunQueueMark){thread, queue->answer.waited_ns + paused_ns};
}

int64_t run_queue_waited_since(RunQueue *queue, RunQueueMark mark) {
    RunQueueMark now = run_queue_mark(queue);
    return now.thread == mark.thread ? now.waited_ns - mark.waited_ns : 0;
}
