#include "study/experiment.h"

#include "model/metrics.h"
#include "solve/checked.h"
#include "support/memory.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define DEFAULT_TRIALS 5
#define DEFAULT_TRIALS_NS 500000000
#define CURVE_STEPS 200

static const char *const metric_words[] = {
    [BY_COST] = "cost", [BY_COVERAGE] = "coverage", [BY_RATIO] = "ratio"};

static void enter(Study *study, const Technique *technique) {
    Contender *end = study->contenders + study->contender_count;
    const char *name = technique->name;
    if (strcmp(name, "best") == 0) {
        *end++ = (Contender){name, "time", ROLE_OTHER, true, true};
        *end++ = (Contender){name, "size", ROLE_OTHER, true, false};
        *end++ = (Contender){name, "flat", ROLE_OTHER, false, true};
    } else if (text_starts_with(text_of(name), "dgr-")) {
        *end++ = (Contender){name, metric_words[BY_COVERAGE], ROLE_VARIANT, true, false};
    } else {
        Contender contender = {name, "", technique->reduce ? ROLE_OTHER : ROLE_BASELINE,
                               technique->reduce != NULL, technique->prioritize != NULL};
        for (Metric metric = BY_COST; technique->uses_metric && metric <= BY_RATIO; metric++)
            *end++ =
                (Contender){name, metric_words[metric], ROLE_PAPER, contender.reduces, contender.prioritizes};
        if (!technique->uses_metric)
            *end++ = contender;
    }
    study->contender_count = (uint32_t)(end - study->contenders);
}

Study experiment_begin(uint64_t seed) {
    size_t count;
    const Technique *table = technique_table(&count);
    Study study = {.contenders = NEW_ARRAY(Contender, 3 * count), .seed = seed};
    for (size_t i = 0; i < count; i++)
        enter(&study, &table[i]);
    return study;
}

static SolveOptions options_for(const Contender *contender, uint64_t seed) {
    SolveOptions options = {.metric = BY_RATIO, .flat = strcmp(contender->by, "flat") == 0, .seed = seed};
    for (Metric metric = BY_COST; metric <= BY_RATIO; metric++) {
        if (strcmp(contender->by, metric_words[metric]) == 0)
            options.metric = metric;
    }
    options.objective = strcmp(contender->by, "size") == 0 ? MINIMIZE_SIZE : MINIMIZE_TIME;
    return options;
}

typedef struct {
    const Suite *suite;
    const Faults *faults;
    uint32_t trials;
    uint64_t seed;
} Experiment;

/* Gives the last trial's solution; every trial finds the same. */
static bool time_trials(const Experiment *experiment, const Contender *contender, Task task, Timings *timings,
                        Solution *solution, Error *error) {
    SolveOptions options = options_for(contender, experiment->seed);
    uint32_t most = experiment->trials ? experiment->trials : DEFAULT_TRIALS;
    timings->ns = NEW_ARRAY(int64_t, most);
    for (int64_t spent = 0; timings->count < most && (experiment->trials || spent < DEFAULT_TRIALS_NS);) {
        free(solution->tests);
        double seconds;
        if (!solve_checked(technique_named(contender->technique),
                           task == TASK_REDUCE ? JOB_REDUCE : JOB_PRIORITIZE, experiment->suite, &options,
                           solution, &seconds, error))
            return false;
        timings->ns[timings->count] = llround(seconds * 1e9);
        spent += timings->ns[timings->count++];
    }
    return true;
}

/* Keeps a point wherever coverage has risen by a step that a picture can show. */
static void trace_curve(const Suite *suite, const Solution *order, StudyResult *result) {
    result->curve = NEW_ARRAY(CurvePoint, CURVE_STEPS + 1);
    int64_t total_ns = suite_total_cost(suite);
    Playback playback = playback_start(suite);
    uint64_t drawn = 0;
    for (uint32_t i = 0; i < order->count && playback.covered_count < suite->requirement_count; i++) {
        playback_run(&playback, order->tests[i]);
        uint64_t step = (uint64_t)playback.covered_count * CURVE_STEPS / suite->requirement_count;
        if (step == drawn)
            continue;
        drawn = step;
        result->curve[result->curve_length++] =
            (CurvePoint){total_ns ? (double)playback.elapsed_ns / (double)total_ns : 0,
                         (double)playback.covered_count / suite->requirement_count};
    }
    playback_release(&playback);
}

static void score_reduction(const Suite *suite, const Solution *solution, StudyResult *result) {
    result->measures[MEASURE_RFFT] = selection_rfft(suite, solution->tests, solution->count);
    result->measures[MEASURE_RFFS] = selection_rffs(suite, solution->count);
    result->reduced_size = solution->count;
    Price price = selection_price(suite, solution->tests, solution->count);
    result->reduced_cost_ns = price.time_ns - price.shared_ns;
    result->reduced_shared_ns = price.shared_ns;
    result->proved_least_size = solution->least_size;
}

static void score_order(const Suite *suite, const Solution *order, StudyResult *result) {
    result->measures[MEASURE_CE] = order_ce(suite, order->tests, order->count);
    result->measures[MEASURE_CE_AS_RUN] = order_ce_as_run(suite, order->tests, order->count);
    trace_curve(suite, order, result);
}

/* As in `evaluate`, the tests are scored in the order in which JUnit would run them. */
static void score_faults(const Suite *suite, const Faults *faults, Task task, Solution *solution,
                         double *measures) {
    order_regroup(suite, solution->tests, solution->count);
    FaultScore score = faults_score(faults, suite, solution->tests, solution->count);
    if (task == TASK_REDUCE) {
        measures[MEASURE_FAULTS_KEPT] = score.found / faults->count;
        return;
    }
    measures[MEASURE_APFD] = score.apfd;
    measures[MEASURE_APFDC] = score.apfd_cost;
    measures[MEASURE_FIRST_FAILURE] = score.first_failure_ns / 1e6;
    measures[MEASURE_MEAN_FAILURE] = score.mean_failure_ns / 1e6;
}

static void run_task(const Experiment *experiment, const Contender *contender, Task task,
                     StudyResult *result) {
    Solution solution = {0};
    Error refusal;
    if (!time_trials(experiment, contender, task, &result->timings[task], &solution, &refusal)) {
        free(result->refusal);
        result->refusal = copy_string(refusal.message);
        return;
    }
    (task == TASK_REDUCE ? score_reduction : score_order)(experiment->suite, &solution, result);
    if (experiment->faults)
        score_faults(experiment->suite, experiment->faults, task, &solution, result->measures);
    free(solution.tests);
}

static void show_progress(const ExperimentOptions *options, const char *name, const Contender *contender) {
    if (!options->progress)
        return;
    char *line = format_string("%s: %s %s", name, contender->technique, contender->by);
    options->progress(line);
    free(line);
}

void experiment_add(Study *study, const char *name, const Suite *suite, const Faults *faults,
                    const ExperimentOptions *options) {
    study->inputs = reallocate(study->inputs, study->input_count + 1, sizeof *study->inputs);
    StudyResult *results = NEW_ARRAY(StudyResult, study->contender_count);
    study->inputs[study->input_count++] =
        (StudyInput){copy_string(name),        suite->test_count,
                     suite->requirement_count, suite_total_cost(suite) - suite_shared_cost(suite),
                     suite_shared_cost(suite), results};

    study->has_faults |= faults != NULL;
    Experiment experiment = {suite, faults, options->trials, study->seed};
    for (uint32_t c = 0; c < study->contender_count; c++) {
        const Contender *contender = &study->contenders[c];
        show_progress(options, name, contender);
        for (int measure = 0; measure < MEASURE_COUNT; measure++)
            results[c].measures[measure] = NAN;
        if (contender->reduces)
            run_task(&experiment, contender, TASK_REDUCE, &results[c]);
        if (contender->prioritizes)
            run_task(&experiment, contender, TASK_PRIORITIZE, &results[c]);
    }
}
