#include "diff/noise.h"

#include "support/memory.h"

#include <math.h>
#include <stdlib.h>

/* Fewer tests than this say nothing about the machine: they may all be slower for one real cause. */
enum { LEAST_WITNESSES = 10, LONG_TESTS = 50 };

/* Shorter times are mostly a matter of what the JIT has compiled so far. */
static const double LEAST_WITNESS_MS = 1;

/* A test also waits for the compiler and other threads, which load holds up unseen. This much of the least
 * slowdown is taken to be such a wait, and grows with the load. */
static const double SHARE_STRETCHED_BY_LOAD = 0.2;

/* What the JIT makes of a hot loop can double a test's time from one JVM to the next, too rarely for a few
 * nights to show. So the strict limit takes every test to be at least this noisy. */
static const double ASSUMED_DEVIATION_SHARE = 0.5, LEAST_ASSUMED_DEVIATION_MS = 60;

/* Of a normal distribution, the standard deviation over the median absolute deviation. */
static const double DEVIATION_PER_MAD = 1.4826;

static int compare_doubles(const void *left, const void *right) {
    double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

double sort_for_median(double *values, size_t count) {
    if (count == 0)
        return NAN;
    qsort(values, count, sizeof *values, compare_doubles);
    return (values[(count - 1) / 2] + values[count / 2]) / 2;
}

double baseline_median(const double *series, uint32_t night_count) {
    double known[MOST_NIGHTS];
    size_t count = 0;
    for (uint32_t night = 0; night + 1 < night_count; night++)
        if (!isnan(series[night]))
            known[count++] = series[night];
    return sort_for_median(known, count);
}

typedef struct {
    double shorter_ms, log_ratio;
    uint32_t test;
} Witness;

static int compare_witnesses(const void *left, const void *right) {
    const Witness *a = left, *b = right;
    int order = compare_doubles(&a->shorter_ms, &b->shorter_ms);
    return order ? order : (a->test > b->test) - (a->test < b->test);
}

/* The tests that are long enough on both sides, shortest first. Going by the shorter side keeps out the
 * short test that was delayed once. */
static size_t find_witnesses(const double *series, uint32_t count, uint32_t night_count, uint32_t night,
                             Witness *witnesses) {
    size_t found = 0;
    for (uint32_t test = 0; test < count; test++) {
        const double *times = series + (size_t)test * night_count;
        double usual = baseline_median(times, night_count);
        if (usual >= LEAST_WITNESS_MS && times[night] >= LEAST_WITNESS_MS)
            witnesses[found++] = (Witness){fmin(usual, times[night]), log(times[night] / usual), test};
    }
    qsort(witnesses, found, sizeof *witnesses, compare_witnesses);
    return found;
}

static double median_log_ratio(const Witness *witnesses, size_t count, double *scratch) {
    for (size_t i = 0; i < count; i++)
        scratch[i] = witnesses[i].log_ratio;
    return sort_for_median(scratch, count);
}

static double scatter_of(const Witness *witnesses, size_t count, double *scratch) {
    double middle = median_log_ratio(witnesses, count, scratch);
    for (size_t i = 0; i < count; i++)
        scratch[i] = fabs(scratch[i] - middle);
    return DEVIATION_PER_MAD * sort_for_median(scratch, count);
}

Noise noise_measure(const double *series, uint32_t count, uint32_t night_count, double waited_share,
                    Thresholds thresholds) {
    Noise noise = {
        .thresholds = thresholds, .night_count = night_count, .load = 1 / (1 - fmin(waited_share, 0.99))};
    Witness *witnesses = NEW_ARRAY(Witness, count);
    double *scratch = NEW_ARRAY(double, count);
    for (uint32_t night = 0; night < night_count; night++) {
        size_t found = find_witnesses(series, count, night_count, night, witnesses);
        noise.slowness[night] = 1;
        if (found < LEAST_WITNESSES)
            continue;
        if (!thresholds.same_machine)
            noise.slowness[night] = exp(median_log_ratio(witnesses, found, scratch));
        size_t longest = found < LONG_TESTS ? found : LONG_TESTS;
        if (night + 1 == night_count)
            noise.scatter = scatter_of(witnesses + found - longest, longest, scratch);
    }
    free(scratch);
    free(witnesses);
    return noise;
}

static double baseline_deviation(const double *series, uint32_t night_count, double middle) {
    double squares = 0;
    uint32_t known = 0;
    for (uint32_t night = 0; night + 1 < night_count; night++) {
        if (isnan(series[night]))
            continue;
        squares += (series[night] - middle) * (series[night] - middle);
        known++;
    }
    return known > 1 ? sqrt(squares / (known - 1)) : 0;
}

static double strict_limit(const Noise *noise, double usual) {
    double deviations = noise->thresholds.deviations;
    double assumed = fmax(ASSUMED_DEVIATION_SHARE * usual, LEAST_ASSUMED_DEVIATION_MS);
    return fmax(usual * exp(deviations * noise->scatter), usual + deviations * assumed);
}

Judgement noise_judge(const Noise *noise, const double *series) {
    uint32_t last = noise->night_count - 1;
    double scaled[MOST_NIGHTS];
    for (uint32_t night = 0; night < last; night++)
        scaled[night] = series[night] * noise->slowness[last] / noise->slowness[night];
    double middle = baseline_median(scaled, noise->night_count);
    double deviation = baseline_deviation(scaled, noise->night_count, middle);

    /* A faster machine lowers no limit, because a test that sleeps gains nothing from it. */
    double usual = fmax(middle, baseline_median(series, noise->night_count));
    const Thresholds *thresholds = &noise->thresholds;
    double least_ms = thresholds->least_ms * (1 + SHARE_STRETCHED_BY_LOAD * (noise->load - 1));
    double limit = fmax(usual * thresholds->ratio, usual + least_ms);
    limit = fmax(limit, usual + thresholds->deviations * deviation);
    return (Judgement){usual, limit, fmax(limit, strict_limit(noise, usual)),
                       series[last] >= limit && series[last] > usual};
}
