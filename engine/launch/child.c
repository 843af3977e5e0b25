#include "launch/child.h"

#include "base/clock.h"
#include "os/os.h"
#include "os/signals.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { STATUS_CANNOT_EXECUTE = 126, STATUS_NOT_FOUND = 127, STATUS_SIGNAL_BASE = 128 };

static sigset_t awaited_signals(void) {
    static const int numbers[] = {SIGCHLD, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGUSR1, SIGUSR2};
    sigset_t set;
    sigemptyset(&set);
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++)
        sigaddset(&set, numbers[i]);
    return set;
}

/* Gives 0 or an errno. Unlike posix_spawnp, execvp also runs a script that has no #! line. */
static int start(char *const *command, bool stdout_to_stderr, const sigset_t *mask, pid_t *child) {
    int channel[2], failure = 0;
    if (!os_pipe(channel))
        return errno;
    *child = fork();
    if (*child == 0) {
        sigprocmask(SIG_SETMASK, mask, NULL);
        if (!stdout_to_stderr || dup2(STDERR_FILENO, STDOUT_FILENO) >= 0)
            execvp(command[0], command);
        failure = errno;
        _exit(write(channel[1], &failure, sizeof failure) < 0 ? STATUS_CANNOT_EXECUTE : STATUS_NOT_FOUND);
    }
    if (*child < 0)
        failure = errno;
    close(channel[1]);
    if (*child > 0 && read(channel[0], &failure, sizeof failure) > 0)
        waitpid(*child, NULL, 0);
    close(channel[0]);
    return failure;
}

static int await(pid_t child, const sigset_t *signals) {
    int status = 0;
    while (waitpid(child, &status, WNOHANG) == 0) {
        /* The terminal sends its keys to the whole group, so the child has those already. */
        bool from_keyboard;
        int number = os_await_signal(signals, &from_keyboard);
        if (number > 0 && number != SIGCHLD && !from_keyboard)
            kill(child, number);
    }
    return status;
}

bool child_run(char *const *command, bool stdout_to_stderr, ChildEnd *end, Error *error) {
    sigset_t signals = awaited_signals(), before;
    signal(SIGCHLD, SIG_DFL); /* an inherited SIG_IGN would discard the child's status */
    sigprocmask(SIG_BLOCK, &signals, &before);
    fflush(NULL);
    int64_t started = clock_monotonic_ns();
    pid_t child = 0;
    int failure = start(command, stdout_to_stderr, &before, &child);
    int status = failure ? 0 : await(child, &signals);
    /* A signal for the whole group may still be pending here; the child has answered it. */
    os_discard_signals(&signals);
    sigprocmask(SIG_SETMASK, &before, NULL);
    if (failure) {
        *end = (ChildEnd){.status = failure == ENOENT ? STATUS_NOT_FOUND : STATUS_CANNOT_EXECUTE};
        return error_set(error, "cannot run %s: %s", command[0], strerror(failure));
    }
    *end = (ChildEnd){.elapsed_ns = clock_monotonic_ns() - started};
    end->signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
    end->status = end->signal ? STATUS_SIGNAL_BASE + end->signal : WEXITSTATUS(status);
    return true;
}

void child_repeat_death(ChildEnd end) {
    if (!end.signal)
        return;
    fflush(NULL);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0}); /* our core would replace the child's */
    signal(end.signal, SIG_DFL);
    raise(end.signal);
}
