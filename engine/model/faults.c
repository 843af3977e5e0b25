#include "model/faults.h"

#include "model/metrics.h"
#include "os/os.h"
#include "support/memory.h"
#include "support/random.h"

#include <stdlib.h>

static uint32_t mark_found(bool *found, IdSet faults) {
    uint32_t new_faults = 0;
    for (uint32_t i = 0; i < faults.count; i++) {
        new_faults += !found[faults.ids[i]];
        found[faults.ids[i]] = true;
    }
    return new_faults;
}

FaultScore faults_score(const Faults *faults, const Suite *suite, const uint32_t *tests, uint32_t count) {
    bool *found = NEW_ARRAY(bool, faults->count);
    double *failures_ns = NEW_ARRAY(double, faults->count);
    double places = 0, middles_ns = 0, ends_ns = 0;
    uint32_t found_count = 0;
    Playback playback = playback_start(suite);
    for (uint32_t i = 0; i < count; i++) {
        playback_pay(&playback, tests[i]);
        for (uint32_t left = mark_found(found, faults->found_by[tests[i]]); left > 0; left--) {
            double end_ns = failures_ns[found_count++] = (double)playback.elapsed_ns;
            places += i + 0.5;
            ends_ns += end_ns;
            middles_ns += end_ns - (double)suite->tests[tests[i]].cost_ns / 2;
        }
    }
    FaultScore score = {.found = found_count,
                        .cost_ns = (double)playback.elapsed_ns,
                        .shared_ns = (double)playback.shared_ns};
    if (found_count > 0) {
        score.apfd = (found_count - places / count) / faults->count;
        score.apfd_cost =
            (found_count - (score.cost_ns > 0 ? middles_ns / score.cost_ns : 0)) / faults->count;
        score.first_failure_ns = failures_ns[0];
        score.mean_failure_ns = ends_ns / found_count;
        score.median_failure_ns = (failures_ns[(found_count - 1) / 2] + failures_ns[found_count / 2]) / 2;
    }
    playback_release(&playback);
    free(failures_ns);
    free(found);
    return score;
}

IdSet faults_lost(const Faults *faults, const uint32_t *tests, uint32_t count) {
    bool *found = NEW_ARRAY(bool, faults->count);
    for (uint32_t i = 0; i < count; i++)
        mark_found(found, faults->found_by[tests[i]]);
    IdSet lost = {NEW_ARRAY(uint32_t, faults->count), 0};
    for (uint32_t fault = 0; fault < faults->count; fault++)
        if (!found[fault])
            lost.ids[lost.count++] = fault;
    free(found);
    return lost;
}

/* A test's time and its share of the shared costs that it needs, so that it is not taken for fast because of
 * those. */
static int64_t *burdens_of(const Suite *suite) {
    uint32_t *users = NEW_ARRAY(uint32_t, suite->shared_count);
    for (const SuiteTest *test = suite->tests; test < suite->tests + suite->test_count; test++)
        for (uint32_t i = 0; i < test->needs.count; i++)
            users[test->needs.ids[i]]++;
    int64_t *burdens = NEW_ARRAY(int64_t, suite->test_count);
    for (uint32_t test = 0; test < suite->test_count; test++) {
        IdSet needs = suite->tests[test].needs;
        burdens[test] = suite->tests[test].cost_ns;
        for (uint32_t i = 0; i < needs.count; i++)
            burdens[test] += suite->shared[needs.ids[i]].cost_ns / users[needs.ids[i]];
    }
    free(users);
    return burdens;
}

static int compare_burdens(const void *left, const void *right, void *context) {
    const int64_t *burdens = context;
    uint32_t a = *(const uint32_t *)left, b = *(const uint32_t *)right;
    if (burdens[a] != burdens[b])
        return burdens[a] < burdens[b] ? -1 : 1;
    return a < b ? -1 : a > b;
}

static void sort_fastest_first(const Suite *suite, uint32_t *order) {
    int64_t *burdens = burdens_of(suite);
    os_sort(order, suite->test_count, sizeof *order, compare_burdens, burdens);
    free(burdens);
}

static FaultScore score_within(const Faults *faults, const Suite *suite, uint32_t *order, int64_t budget_ns) {
    uint32_t count = 0;
    Playback playback = playback_start(suite);
    for (uint32_t i = 0; i < suite->test_count; i++) {
        if (playback.elapsed_ns + playback_cost_of(&playback, order[i]) <= budget_ns) {
            playback_pay(&playback, order[i]);
            order[count++] = order[i];
        }
    }
    playback_release(&playback);
    order_regroup(suite, order, count);
    return faults_score(faults, suite, order, count);
}

static FaultScore score_draw(const Faults *faults, const Suite *suite, Baseline baseline, int64_t budget_ns,
                             Random *random) {
    uint32_t *order = order_original(suite);
    if (baseline == BASELINE_FASTEST)
        sort_fastest_first(suite, order);
    else if (baseline == BASELINE_RANDOM)
        random_shuffle(random, order, suite->test_count);
    FaultScore score = score_within(faults, suite, order, budget_ns);
    free(order);
    return score;
}

static void add_to_mean(double *mean, double value, uint32_t count) {
    *mean += (value - *mean) / count;
}

FaultScore faults_score_baseline(const Faults *faults, const Suite *suite, Baseline baseline,
                                 int64_t budget_ns, uint64_t seed) {
    Random random = {seed};
    FaultScore mean = {0};
    uint32_t draws = baseline == BASELINE_RANDOM ? RANDOM_DRAWS : 1, failing_draws = 0;
    for (uint32_t draw = 1; draw <= draws; draw++) {
        FaultScore score = score_draw(faults, suite, baseline, budget_ns, &random);
        add_to_mean(&mean.found, score.found, draw);
        add_to_mean(&mean.cost_ns, score.cost_ns, draw);
        add_to_mean(&mean.shared_ns, score.shared_ns, draw);
        add_to_mean(&mean.apfd, score.apfd, draw);
        add_to_mean(&mean.apfd_cost, score.apfd_cost, draw);
        if (score.found == 0)
            continue;
        failing_draws++;
        add_to_mean(&mean.first_failure_ns, score.first_failure_ns, failing_draws);
        add_to_mean(&mean.mean_failure_ns, score.mean_failure_ns, failing_draws);
        add_to_mean(&mean.median_failure_ns, score.median_failure_ns, failing_draws);
    }
    return mean;
}

void faults_release(Faults *faults) {
    for (uint32_t i = 0; i < faults->test_count; i++)
        id_set_release(&faults->found_by[i]);
    free(faults->found_by);
    name_table_release(&faults->names);
    *faults = (Faults){0};
}
