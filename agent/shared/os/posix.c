/* The part of the layer that is the same on every system. */

#include "os/signals.h"

void os_on_first_interrupt(void (*handler)(int number)) {
    sigaction(SIGINT, &(struct sigaction){.sa_handler = handler, .sa_flags = (int)SA_RESETHAND | SA_RESTART},
              NULL);
}

bool os_start_thread(pthread_t *thread, void *(*run)(void *argument), void *argument) {
    sigset_t all, former;
    if (sigfillset(&all) != 0 || pthread_sigmask(SIG_SETMASK, &all, &former) != 0)
        return false;
    bool started = pthread_create(thread, NULL, run, argument) == 0;
    pthread_sigmask(SIG_SETMASK, &former, NULL);
    return started;
}
