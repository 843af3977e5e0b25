#pragma once

/* When a search stops. Work is counted in matrix entries touched, so that results repeat on any machine. */

#include "solve/common/technique.h"

typedef struct {
    uint64_t work;
    uint64_t limit;      /* of the innermost quota */
    uint64_t next_check; /* the clock and the interruption are read only so often */
    int64_t deadline_ns; /* 0 without a time limit */
    int64_t next_report_ns;
    bool cut_short;
    uint64_t random_state;
    const SolveOptions *options;
} Effort;

/* Starts the clock of the options' time limit. */
Effort effort_start(const SolveOptions *options);

/* Limits the work, unless a time limit replaces that. */
static inline void effort_set_default(Effort *effort, uint64_t work) {
    if (!effort->deadline_ns)
        effort->limit = work;
}

void effort_check(Effort *effort);

static inline bool effort_spent(Effort *effort) {
    if (effort->work >= effort->next_check)
        effort_check(effort);
    return effort->cut_short || effort->work >= effort->limit;
}

/* Allows at most `quota` more work, until effort_restore is given the result. */
uint64_t effort_narrow(Effort *effort, uint64_t quota);

static inline void effort_restore(Effort *effort, uint64_t outer_limit) {
    effort->limit = outer_limit;
}

/* Passes a line to the options' progress function, a few times a second at most. */
void effort_report(Effort *effort, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* A number below `bound`, from a generator that the options seed. */
static inline uint32_t effort_random(Effort *effort, uint32_t bound) {
    effort->random_state = effort->random_state * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)((effort->random_state >> 32) * bound >> 32);
}
