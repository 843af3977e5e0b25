#include "os/os.h"
#include "os/signals.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <mach-o/dyld.h>
#include <stdlib.h>
#include <unistd.h>

const char OS_AGENT_LIBRARY[] = "libcoppice.dylib";

char *os_executable_path(void) {
    char path[PATH_MAX];
    if (_NSGetExecutablePath(path, &(uint32_t){sizeof path}) == 0)
        return realpath(path, NULL);
    errno = ENAMETOOLONG;
    return NULL;
}

long os_thread_id(void) {
    uint64_t id = 0;
    pthread_threadid_np(NULL, &id);
    return (long)id;
}

int64_t os_run_queue_ns(void) {
    return -1;
}

typedef struct {
    OsCompare *compare;
    void *context;
} Ordering;

/* This qsort_r puts the context first. */
static int compare_in_context(void *data, const void *left, const void *right) {
    const Ordering *ordering = data;
    return ordering->compare(left, right, ordering->context);
}

void os_sort(void *elements, size_t count, size_t size, OsCompare *compare, void *context) {
    if (count > 1)
        qsort_r(elements, count, size, &(Ordering){compare, context}, compare_in_context);
}

bool os_pipe(int ends[2]) {
    if (pipe(ends) != 0)
        return false;
    fcntl(ends[0], F_SETFD, FD_CLOEXEC);
    fcntl(ends[1], F_SETFD, FD_CLOEXEC);
    return true;
}

static void do_nothing(int number) {
    (void)number;
}

/* Without a handler SIGCHLD is dropped, even while it is blocked. True if there was none. */
static bool start_keeping_sigchld(void) {
    struct sigaction keep = {.sa_handler = do_nothing, .sa_flags = SA_RESTART}, former;
    return sigaction(SIGCHLD, &keep, &former) == 0 && former.sa_handler != do_nothing;
}

static bool is_in_foreground(void) {
    int terminal = open("/dev/tty", O_RDONLY | O_NOCTTY | O_CLOEXEC);
    if (terminal < 0)
        return false;
    pid_t foreground = tcgetpgrp(terminal);
    close(terminal);
    return foreground == getpgrp();
}

/* The system does not tell who sent a signal, so the keyboard is assumed whenever it could be that. */
int os_await_signal(const sigset_t *signals, bool *from_keyboard) {
    int number = SIGCHLD;
    bool may_have_missed = sigismember(signals, SIGCHLD) && start_keeping_sigchld();
    if (!may_have_missed && sigwait(signals, &number) != 0)
        number = -1;
    *from_keyboard = (number == SIGINT || number == SIGQUIT) && is_in_foreground();
    return number;
}

/* Ignoring a signal drops it if it is pending. SIGCHLD is harmless, and ignoring it would reap children. */
void os_discard_signals(const sigset_t *signals) {
    for (int number = 1; number < NSIG; number++) {
        struct sigaction former;
        if (number != SIGCHLD && sigismember(signals, number) &&
            sigaction(number, &(struct sigaction){.sa_handler = SIG_IGN}, &former) == 0)
            sigaction(number, &former, NULL);
    }
}
