#include "base/clock.h"
#include "record/run_queue.h"

#include <criterion/criterion.h>
#include <pthread.h>
#include <sched.h>

static void *spin(void *unused) {
    for (int64_t start = clock_read_ns(CLOCK_THREAD_CPUTIME_ID);
         clock_read_ns(CLOCK_THREAD_CPUTIME_ID) - start < 50000000;)
        continue;
    return unused;
}

Test(run_queue, counts_the_wait_for_a_shared_processor) {
    cpu_set_t one;
    CPU_ZERO(&one);
    CPU_SET((size_t)sched_getcpu(), &one);
    cr_assert_eq(sched_setaffinity(0, sizeof one, &one), 0);
    RunQueue queue = {0};
    RunQueueMark start = run_queue_mark(&queue);
    if (start.thread == 0)
        cr_skip_test("this kernel has no scheduler statistics");
    pthread_t rival;
    cr_assert_eq(pthread_create(&rival, NULL, spin, NULL), 0);
    spin(NULL);
    cr_expect_gt(run_queue_waited_since(&queue, start), 0);
    pthread_join(rival, NULL);
}

Test(run_queue, counts_a_pause_at_once_and_nothing_for_another_thread) {
    RunQueue queue = {0};
    RunQueueMark start = run_queue_mark(&queue);
    if (start.thread == 0)
        cr_skip_test("this kernel has no scheduler statistics");
    run_queue_add_pause(7000);
    cr_expect_geq(run_queue_waited_since(&queue, start), 7000);
    start.thread++;
    cr_expect_eq(run_queue_waited_since(&queue, start), 0);
}
