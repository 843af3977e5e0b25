#pragma once

/* Tells a slowdown from noise. docs/nightly.md states the rules. */

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { MOST_NIGHTS = 64 };

typedef struct {
    double ratio;      /* at least this many times the usual time */
    double least_ms;   /* and at least this much more */
    double deviations; /* and this many standard deviations more */
    bool same_machine; /* make no allowance for a machine that is slower overall */
} Thresholds;

#define DEFAULT_THRESHOLDS ((Thresholds){.ratio = 2, .least_ms = 100, .deviations = 3})

/* A series is one test's or class's milliseconds on each night, the new night last, and NAN where it has no
 * time to compare. */
typedef struct {
    Thresholds thresholds;
    uint32_t night_count;
    double slowness[MOST_NIGHTS]; /* of each night's machine, against the baseline's usual one */
    double scatter;               /* of the long tests on the new night: a standard deviation of log ratios */
    double load;                  /* the new night's time, over that time without its waiting */
} Noise;

typedef struct {
    double usual_ms; /* on the new night's machine */
    double limit_ms;
    double strict_limit_ms; /* for a slowdown that no change of code or paths explains */
    bool slower;            /* than the first limit */
} Judgement;

/* `series` holds those of `count` tests, one after the other. */
Noise noise_measure(const double *series, uint32_t count, uint32_t night_count, double waited_share,
                    Thresholds thresholds);

Judgement noise_judge(const Noise *noise, const double *series);

/* The median of the series without its last night; NAN if it has no such time. */
double baseline_median(const double *series, uint32_t night_count);

/* NAN for no values. */
double sort_for_median(double *values, size_t count);
