/* The part of the layer that is the same on every system. */

#include "os/os.h"
#include "os/signals.h"

/* As with glibc. A thread gets 128 KB from musl, and 512 KB from macOS. */
enum { STACK_SIZE = 8 << 20 };

#ifdef __APPLE__
#define st_mtim st_mtimespec
#endif

int64_t os_modified_ns(const struct stat *status) {
    int64_t ns;
    if (__builtin_mul_overflow(status->st_mtim.tv_sec, INT64_C(1000000000), &ns) ||
        __builtin_add_overflow(ns, status->st_mtim.tv_nsec, &ns))
        return status->st_mtim.tv_sec < 0 ? INT64_MIN : INT64_MAX;
    return ns;
}

void os_on_first_interrupt(void (*handler)(int number)) {
    sigaction(SIGINT, &(struct sigaction){.sa_handler = handler, .sa_flags = (int)SA_RESETHAND | SA_RESTART},
              NULL);
}

bool os_start_thread(pthread_t *thread, void *(*run)(void *argument), void *argument) {
    sigset_t all, former;
    pthread_attr_t attributes;
    if (sigfillset(&all) != 0 || pthread_attr_init(&attributes) != 0)
        return false;
    bool started = pthread_attr_setstacksize(&attributes, STACK_SIZE) == 0 &&
                   pthread_sigmask(SIG_SETMASK, &all, &former) == 0;
    if (started) {
        started = pthread_create(thread, &attributes, run, argument) == 0;
        pthread_sigmask(SIG_SETMASK, &former, NULL);
    }
    pthread_attr_destroy(&attributes);
    return started;
}
