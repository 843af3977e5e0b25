#include "support/parallel.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <unistd.h>

/* Some systems give a thread far less stack than the main one has. */
enum { MOST_HELPERS = 7, STACK_SIZE = 8 << 20 };

typedef struct {
    void (*work)(size_t index, void *context);
    void *context;
    size_t count;
    atomic_size_t next;
} Job;

static void *take_turns(void *argument) {
    Job *job = argument;
    for (size_t index; (index = job->next++) < job->count;)
        job->work(index, job->context);
    return NULL;
}

static bool start_helper(pthread_t *thread, Job *job) {
    pthread_attr_t attributes;
    if (pthread_attr_init(&attributes) != 0)
        return false;
    bool started = pthread_attr_setstacksize(&attributes, STACK_SIZE) == 0 &&
                   pthread_create(thread, &attributes, take_turns, job) == 0;
    pthread_attr_destroy(&attributes);
    return started;
}

void parallel_for(size_t count, void (*work)(size_t index, void *context), void *context) {
    Job job = {work, context, .count = count};
    pthread_t helpers[MOST_HELPERS];
    long processors = sysconf(_SC_NPROCESSORS_ONLN);
    size_t started = 0;
    while (started < MOST_HELPERS && started + 1 < count && (long)started + 1 < processors &&
           start_helper(&helpers[started], &job))
        started++;
    take_turns(&job);
    while (started > 0)
        pthread_join(helpers[--started], NULL);
}
