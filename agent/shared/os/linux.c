#include "os/os.h"
#include "os/signals.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

const char OS_AGENT_LIBRARY[] = "libcoppice.so";

char *os_executable_path(void) {
    return realpath("/proc/self/exe", NULL);
}

long os_thread_id(void) {
    return syscall(SYS_gettid);
}

int64_t os_run_queue_ns(void) {
    char numbers[96] = "";
    int descriptor = open("/proc/thread-self/schedstat", O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return -1;
    ssize_t length = read(descriptor, numbers, sizeof numbers - 1);
    close(descriptor);
    const char *second = length > 0 ? strchr(numbers, ' ') : NULL;
    return second ? strtoll(second, NULL, 10) : -1;
}

void os_sort(void *elements, size_t count, size_t size, OsCompare *compare, void *context) {
    if (count > 1)
        qsort_r(elements, count, size, compare, context);
}

bool os_pipe(int ends[2]) {
    return pipe2(ends, O_CLOEXEC) == 0;
}

int os_await_signal(const sigset_t *signals, bool *from_keyboard) {
    siginfo_t info;
    int number = sigwaitinfo(signals, &info);
    *from_keyboard = (number == SIGINT || number == SIGQUIT) && info.si_code == SI_KERNEL;
    return number;
}

void os_discard_signals(const sigset_t *signals) {
    while (sigtimedwait(signals, NULL, &(struct timespec){0}) > 0)
        continue;
}
