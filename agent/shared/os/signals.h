#pragma once

#include <pthread.h>
#include <signal.h>
#include <stdbool.h>

/* Waits for one of the blocked `signals` and gives its number, or -1. `from_keyboard` tells that the
 * terminal sent it, and so to the whole process group. */
int os_await_signal(const sigset_t *signals, bool *from_keyboard);

/* Drops those of the blocked `signals` that are pending. */
void os_discard_signals(const sigset_t *signals);

/* Calls `handler` on the first Ctrl-C. The second ends the process. */
void os_on_first_interrupt(void (*handler)(int number));

/* Starts a thread that takes no signal, since a JVM's signals are its own. */
bool os_start_thread(pthread_t *thread, void *(*run)(void *argument), void *argument);
