#include "study/study.h"

#include "support/memory.h"

#include <assert.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

const MeasureName measure_names[MEASURE_COUNT] = {
    {"rfft", "RFFT"},
    {"rffs", "RFFS"},
    {"ce", "CE"},
    {"ce_as_run", "CE as run"},
    {"faults_kept_share", "Faults kept"},
    {"apfd", "APFD"},
    {"apfdc", "APFDc"},
    {"first_failure_ms", "First failure"},
    {"mean_failure_ms", "Per fault"},
};

const char *const task_names[TASK_COUNT] = {"reduce", "prioritize"};

void study_release(Study *study) {
    for (uint32_t i = 0; i < study->input_count; i++) {
        for (uint32_t c = 0; c < study->contender_count; c++) {
            StudyResult *result = &study->inputs[i].results[c];
            for (int task = 0; task < TASK_COUNT; task++)
                free(result->timings[task].ns);
            free(result->refusal);
            free(result->curve);
        }
        free(study->inputs[i].name);
        free(study->inputs[i].results);
    }
    free(study->inputs);
    free(study->contenders);
    *study = (Study){0};
}

uint32_t study_contender(const Study *study, const char *technique, const char *by) {
    uint32_t c = 0;
    while (c < study->contender_count && (strcmp(study->contenders[c].technique, technique) != 0 ||
                                          strcmp(study->contenders[c].by, by) != 0))
        c++;
    assert(c < study->contender_count);
    return c;
}

Measure study_measure_limit(const Study *study) {
    return study->has_faults ? (Measure)MEASURE_COUNT : MEASURE_FAULTS_KEPT;
}

double study_average(const Study *study, uint32_t contender, Measure measure) {
    double sum = 0;
    uint32_t count = 0;
    for (uint32_t i = 0; i < study->input_count; i++) {
        double value = study->inputs[i].results[contender].measures[measure];
        if (!isnan(value)) {
            sum += value;
            count++;
        }
    }
    return count ? sum / count : NAN;
}

bool study_loses_to(const Study *study, uint32_t input, uint32_t contender, const char *baseline) {
    const double rounding = 1e-12;
    const StudyResult *results = study->inputs[input].results;
    return results[contender].measures[MEASURE_CE] + rounding <
           results[study_contender(study, baseline, "")].measures[MEASURE_CE];
}

int64_t study_size_over_dgr(const Study *study, uint32_t input, uint32_t contender) {
    const StudyResult *results = study->inputs[input].results;
    return (int64_t)results[contender].reduced_size -
           results[study_contender(study, "dgr", "coverage")].reduced_size;
}

Optimality study_optimality(const Study *study, uint32_t contender) {
    Optimality counts = {0};
    for (uint32_t i = 0; i < study->input_count; i++) {
        const StudyResult *own = &study->inputs[i].results[contender];
        if (!result_did(own, TASK_REDUCE))
            continue;
        bool beaten = false, proved = false;
        for (uint32_t c = 0; c < study->contender_count; c++) {
            const StudyResult *other = &study->inputs[i].results[c];
            beaten |= result_did(other, TASK_REDUCE) && other->reduced_size < own->reduced_size;
            proved |= other->proved_least_size;
        }
        counts.not_least += beaten;
        counts.least += !beaten && proved;
        counts.unknown += !beaten && !proved;
        counts.proved += own->proved_least_size;
    }
    return counts;
}

static int compare_times(const void *a, const void *b) {
    int64_t left = *(const int64_t *)a, right = *(const int64_t *)b;
    return (left > right) - (left < right);
}

/* Interpolates between neighbours. */
static int64_t quartile(const int64_t *sorted, size_t count, size_t which) {
    size_t below = (count - 1) * which / 4;
    int64_t quarters = (int64_t)((count - 1) * which % 4);
    return sorted[below] + (quarters ? (sorted[below + 1] - sorted[below]) * quarters / 4 : 0);
}

Spread timings_spread(Timings timings) {
    size_t count = timings.count;
    if (count == 0)
        return (Spread){0};
    int64_t *ns = copy_array(timings.ns, count, sizeof *ns);
    qsort(ns, count, sizeof *ns, compare_times);
    Spread spread = {
        ns[0], quartile(ns, count, 1), quartile(ns, count, 2), quartile(ns, count, 3), ns[count - 1], count};
    free(ns);
    return spread;
}

Spread study_run_times(const Study *study, uint32_t contender, Task task) {
    Timings all = {0};
    size_t capacity = 0;
    for (uint32_t i = 0; i < study->input_count; i++) {
        Timings timings = study->inputs[i].results[contender].timings[task];
        RESERVE(all.ns, capacity, (size_t)all.count + timings.count);
        for (uint32_t trial = 0; trial < timings.count; trial++)
            all.ns[all.count++] = timings.ns[trial];
    }
    Spread spread = timings_spread(all);
    free(all.ns);
    return spread;
}
