#include "record/laps.h"

#include "base/clock.h"
#include "record/state.h"

/* An initializer runs on the thread of the scope that set it off. */
static long thread_of(Recorder *recorder, const Scope *scope) {
    while (scope && scope->initializer)
        scope = find_scope(recorder, scope->parent);
    return scope ? scope->run_queue.thread : 0;
}

uint32_t scope_running_here(Recorder *recorder) {
    pthread_mutex_lock(&recorder->lock);
    const Scope *scope = recorder->open;
    long thread = scope ? run_queue_thread() : 0;
    while (scope && (scope->pauses > 0 || thread_of(recorder, scope) != thread))
        scope = scope->next;
    uint32_t id = scope ? scope->id : 0;
    pthread_mutex_unlock(&recorder->lock);
    return id;
}

int64_t scope_take_lap(Recorder *recorder, uint32_t scope, int64_t longest_ns) {
    pthread_mutex_lock(&recorder->lock);
    Scope *found = find_scope(recorder, scope);
    int64_t lap = 0;
    if (found) {
        int64_t cost = found->cost_ns + (found->pauses ? 0 : clock_monotonic_ns() - found->running_since);
        lap = cost - found->lap_cost_ns;
        if (lap > longest_ns &&
            lap - run_queue_waited_since(&recorder->run_queue, found->lap_run_queue) > longest_ns)
            lap = 0;
        found->lap_run_queue = run_queue_mark(&recorder->run_queue);
        found->cost_ns -= lap;
        found->lap_cost_ns = cost - lap;
    }
    pthread_mutex_unlock(&recorder->lock);
    return lap;
}

uint32_t recorder_new_loading(Recorder *recorder) {
    pthread_mutex_lock(&recorder->lock);
    uint32_t id = ++recorder->last_scope;
    pthread_mutex_unlock(&recorder->lock);
    return id;
}

void recorder_add_loading(Recorder *recorder, const LoadingRecord *loading) {
    pthread_mutex_lock(&recorder->lock);
    write_loading(&recorder->journal.pending, loading);
    pthread_mutex_unlock(&recorder->lock);
}
