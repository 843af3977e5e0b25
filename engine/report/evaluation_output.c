#include "report/evaluation_output.h"

#include "model/metrics.h"
#include "report/cost_json.h"
#include "support/human.h"
#include "support/terminal.h"

#include <math.h>

enum { LOST_SHOWN = 5 };

static const struct {
    const char *label, *key;
} BASELINES[BASELINE_COUNT] = {
    {"Original order", "original"}, {"Random (mean)", "random"}, {"Fastest first", "fastest"}};

static Human failure_time(const FaultScore *score, double ns) {
    return score->found > 0 ? human_duration(llround(ns)) : (Human){"never"};
}

static void print_row(FILE *out, const char *label, const FaultScore *score, uint32_t total) {
    int decimals = score->found != floor(score->found);
    fprintf(out, "%-14s %9s %8.*f %8.*f %6.3f %6.3f %14s %10s\n", label,
            human_duration(llround(score->cost_ns)).text, decimals, score->found, decimals,
            total - score->found, score->apfd, score->apfd_cost,
            failure_time(score, score->first_failure_ns).text,
            failure_time(score, score->mean_failure_ns).text);
}

static void print_lost(FILE *out, const Evaluation *evaluation) {
    IdSet lost = evaluation->lost;
    if (lost.count > 0)
        fputs("\nLost:\n", out);
    for (uint32_t i = 0; i < lost.count && i < LOST_SHOWN; i++)
        fprintf(out, "  %s\n", printable(name_table_name(&evaluation->faults->names, lost.ids[i])).text);
    if (lost.count > LOST_SHOWN)
        fprintf(out, "  and %s more; --json lists them all\n", human_count(lost.count - LOST_SHOWN).text);
}

void evaluation_print(FILE *out, const Evaluation *evaluation) {
    const Faults *faults = evaluation->faults;
    fprintf(
        out, "The plan runs %s of %s in %s of the time, and finds %s of %s.\n",
        human_count(evaluation->test_count).text, human_plural(evaluation->suite->test_count, "test").text,
        human_share(evaluation->plan.cost_ns, (double)suite_total_cost(evaluation->suite)).text,
        human_count(faults->count - evaluation->lost.count).text, human_plural(faults->count, "fault").text);
    if (faults->unplaced > 0)
        fprintf(out, "Not counted: %s for which the file names no test of the suite, as after a timeout.\n",
                human_plural(faults->unplaced, "fault").text);
    fprintf(out, "\n%-14s %9s %8s %8s %6s %6s %14s %10s\n", "At equal time", "Time", "Kept", "Lost", "APFD",
            "APFDc", "First failure", "Per fault");
    print_row(out, "Plan", &evaluation->plan, faults->count);
    for (int i = 0; i < BASELINE_COUNT; i++)
        print_row(out, BASELINES[i].label, &evaluation->baselines[i], faults->count);
    print_lost(out, evaluation);
}

static json_t *json_count(double count) {
    return count == floor(count) ? json_integer((json_int_t)count) : json_figure(count);
}

static json_t *json_failure_time(const FaultScore *score, double ns) {
    return score->found > 0 ? json_ms(llround(ns)) : json_null();
}

static json_t *score_json(const FaultScore *score, uint32_t total) {
    json_t *object = json_object();
    put_cost(object, llround(score->cost_ns), llround(score->shared_ns));
    json_put(object, "faults_kept", json_count(score->found));
    json_put(object, "faults_lost", json_count(total - score->found));
    json_put(object, "apfd", json_figure(score->apfd));
    json_put(object, "apfdc", json_figure(score->apfd_cost));
    json_put(object, "first_failure_ms", json_failure_time(score, score->first_failure_ns));
    json_put(object, "mean_failure_ms", json_failure_time(score, score->mean_failure_ns));
    json_put(object, "median_failure_ms", json_failure_time(score, score->median_failure_ns));
    return object;
}

json_t *evaluation_json(const Evaluation *evaluation) {
    const Faults *faults = evaluation->faults;
    json_t *object = score_json(&evaluation->plan, faults->count), *baselines = json_object(),
           *lost = json_array();
    json_put(object, "total_faults", json_integer(faults->count));
    json_put(object, "uncounted_faults", json_integer(faults->unplaced));
    json_put(object, "tests_run", json_integer(evaluation->test_count));
    json_put(object, "total_tests", json_integer(evaluation->suite->test_count));
    put_total_cost(object, evaluation->suite);
    for (int i = 0; i < BASELINE_COUNT; i++)
        json_put(baselines, BASELINES[i].key, score_json(&evaluation->baselines[i], faults->count));
    json_put(object, "baselines", baselines);
    for (uint32_t i = 0; i < evaluation->lost.count; i++)
        json_push(lost, json_text(name_table_name(&faults->names, evaluation->lost.ids[i])));
    json_put(object, "lost", lost);
    return object;
}
