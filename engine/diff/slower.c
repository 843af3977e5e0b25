#include "diff/slower.h"

#include "support/memory.h"

#include <math.h>
#include <stdlib.h>

static bool is_comparable(const Execution *execution) {
    return execution->outcome == OUTCOME_PASSED && !execution->flaky && !(execution->flags & SCOPE_CUT_SHORT);
}

/* NAN unless the scope ran to its end and passed. */
static double scope_working_ms(const Scope *scope) {
    if (!scope)
        return NAN;
    double *times = NEW_ARRAY(double, scope->execution_count);
    size_t count = 0;
    for (uint32_t i = 0; i < scope->execution_count; i++) {
        const Execution *execution = &scope->executions[i];
        if (is_comparable(execution))
            times[count++] = fmax(0, (double)(execution->cost_ns - execution->waited_ns) / 1e6);
    }
    double median = sort_for_median(times, count);
    free(times);
    return median;
}

/* A series for each scope of the new night, in the order of scope_key_at. */
static double *gather_series(const Nights *nights) {
    const Recording *tonight = nights_new(nights);
    double *series = NEW_ARRAY(double, (size_t)scope_count(tonight) * nights->count), *next = series;
    for (uint32_t index = 0; index < scope_count(tonight); index++)
        for (uint32_t night = 0; night < nights->count; night++)
            *next++ =
                scope_working_ms(scope_on_night(&nights->recordings[night], scope_key_at(tonight, index)));
    return series;
}

static bool add_if_slower(Slowdowns *list, const Noise *noise, ScopeKey key, const double *series) {
    Judgement judgement = noise_judge(noise, series);
    if (!judgement.slower)
        return false;
    RESERVE(list->items, list->capacity, list->count + 1);
    list->items[list->count++] = (Slowdown){.key = key,
                                            .old_ms = baseline_median(series, noise->night_count),
                                            .new_ms = series[noise->night_count - 1],
                                            .judgement = judgement};
    return true;
}

/* A test counts with its usual time on nights when it has none, so that new tests make no class slower. */
static void add_to_class(double *class_series, const double *series, uint32_t night_count) {
    double usual = baseline_median(series, night_count);
    if (isnan(usual) || isnan(series[night_count - 1]))
        return;
    for (uint32_t night = 0; night < night_count; night++)
        class_series[night] += isnan(series[night]) ? usual : series[night];
}

static int compare_slowdowns(const void *left, const void *right) {
    const Slowdown *a = left, *b = right;
    double a_loss = a->new_ms - a->judgement.usual_ms, b_loss = b->new_ms - b->judgement.usual_ms;
    return a_loss != b_loss ? (a_loss > b_loss ? -1 : 1) : strcmp(a->key.name, b->key.name);
}

static void sort_slowdowns(Slowdowns *list) {
    if (list->count > 0)
        qsort(list->items, list->count, sizeof(Slowdown), compare_slowdowns);
}

static double waited_share(const Recording *night) {
    double cost = 0, waited = 0;
    for (const Scope *test = night->tests.scopes; test < night->tests.scopes + night->tests.count; test++) {
        for (uint32_t i = 0; i < test->execution_count; i++) {
            cost += (double)test->executions[i].cost_ns;
            waited += (double)test->executions[i].waited_ns;
        }
    }
    return cost > 0 ? waited / cost : 0;
}

Timing compare_times(const Nights *nights, Thresholds thresholds) {
    const Recording *tonight = nights_new(nights);
    double *series = gather_series(nights);
    Timing timing = {.waited_share = waited_share(tonight)};
    Noise noise = noise_measure(series, tonight->tests.count, nights->count, timing.waited_share, thresholds);
    timing.machine_factor = noise.slowness[nights->count - 1];
    double *class_series = series + (size_t)tonight->tests.count * nights->count;
    for (uint32_t test = 0; test < tonight->tests.count; test++) {
        const double *times = series + (size_t)test * nights->count;
        uint32_t parent = tonight->tests.scopes[test].parent;
        if (!add_if_slower(&timing.tests, &noise, scope_key_at(tonight, test), times) && parent != NO_SCOPE)
            add_to_class(class_series + (size_t)parent * nights->count, times, nights->count);
    }
    for (uint32_t i = 0; i < tonight->classes.count + tonight->once.count; i++)
        add_if_slower(&timing.classes, &noise, scope_key_at(tonight, tonight->tests.count + i),
                      class_series + (size_t)i * nights->count);
    sort_slowdowns(&timing.tests);
    sort_slowdowns(&timing.classes);
    free(series);
    return timing;
}

static void slowdown_release(Slowdown *slowdown) {
    forks_release(&slowdown->forks);
    id_list_release(&slowdown->changed_methods);
}

static void drop_doubtful(Slowdowns *list) {
    size_t kept = 0;
    for (size_t i = 0; i < list->count; i++) {
        Slowdown slowdown = list->items[i];
        if (slowdown.forks.count == 0 && slowdown.changed_methods.count == 0)
            slowdown.judgement.limit_ms = slowdown.judgement.strict_limit_ms;
        if (slowdown.new_ms >= slowdown.judgement.limit_ms)
            list->items[kept++] = slowdown;
        else
            slowdown_release(&slowdown);
    }
    list->count = kept;
}

void timing_drop_doubtful(Timing *timing) {
    drop_doubtful(&timing->tests);
    drop_doubtful(&timing->classes);
}

static void slowdowns_release(Slowdowns *list) {
    for (size_t i = 0; i < list->count; i++)
        slowdown_release(&list->items[i]);
    free(list->items);
}

void timing_release(Timing *timing) {
    slowdowns_release(&timing->tests);
    slowdowns_release(&timing->classes);
    *timing = (Timing){0};
}
