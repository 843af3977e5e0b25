#include "solve/best/effort.h"

#include "base/clock.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>

enum { WORK_BETWEEN_CHECKS = 200000, REPORT_INTERVAL_NS = 250000000 };
static const double LONGEST_LIMIT_SECONDS = 1e9;

Effort effort_start(const SolveOptions *options) {
    int64_t now = clock_monotonic_ns();
    Effort effort = {.limit = UINT64_MAX,
                     .next_report_ns = now + REPORT_INTERVAL_NS,
                     .random_state = options->seed * 0x9E3779B97F4A7C15U + 1,
                     .options = options};
    if (options->time_limit_seconds > 0)
        effort.deadline_ns = now + (int64_t)(fmin(options->time_limit_seconds, LONGEST_LIMIT_SECONDS) * 1e9);
    return effort;
}

void effort_check(Effort *effort) {
    const volatile sig_atomic_t *interrupted = effort->options->interrupted;
    effort->next_check = effort->work + WORK_BETWEEN_CHECKS;
    if ((interrupted && *interrupted) || (effort->deadline_ns && clock_monotonic_ns() >= effort->deadline_ns))
        effort->cut_short = true;
}

uint64_t effort_narrow(Effort *effort, uint64_t quota) {
    uint64_t outer_limit = effort->limit;
    if (effort->work < outer_limit && quota < outer_limit - effort->work)
        effort->limit = effort->work + quota;
    return outer_limit;
}

void effort_report(Effort *effort, const char *format, ...) {
    if (!effort->options->progress)
        return;
    int64_t now = clock_monotonic_ns();
    if (now < effort->next_report_ns)
        return;
    effort->next_report_ns = now + REPORT_INTERVAL_NS;
    char line[128];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    effort->options->progress(line);
}
