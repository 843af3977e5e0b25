#pragma once

/* The results of running every technique on every input. experiment.h fills them in. */

#include "model/suite.h"

typedef enum {
    ROLE_PAPER,    /* one of the 2009 paper's twelve */
    ROLE_VARIANT,  /* DGR with rules switched off */
    ROLE_BASELINE, /* an order that ignores coverage */
    ROLE_OTHER,
} Role;

/* A technique with one setting. */
typedef struct {
    const char *technique;
    const char *by; /* the greedy choice metric, the aim of `best`, or "" */
    Role role;
    bool reduces, prioritizes;
} Contender;

typedef enum {
    MEASURE_RFFT,
    MEASURE_RFFS,
    MEASURE_CE,
    MEASURE_CE_AS_RUN,
    MEASURE_FAULTS_KEPT, /* this one and the later ones need faults */
    MEASURE_APFD,
    MEASURE_APFDC,
    MEASURE_FIRST_FAILURE, /* this one and the next are in milliseconds */
    MEASURE_MEAN_FAILURE,
} Measure;
enum { MEASURE_COUNT = MEASURE_MEAN_FAILURE + 1 };

typedef struct {
    const char *key, *label;
} MeasureName;
extern const MeasureName measure_names[MEASURE_COUNT];

typedef enum { TASK_REDUCE, TASK_PRIORITIZE } Task;
enum { TASK_COUNT = TASK_PRIORITIZE + 1 };
extern const char *const task_names[TASK_COUNT];

typedef struct {
    int64_t *ns; /* one a trial; none if the task was not done */
    uint32_t count;
} Timings;

/* Shares of the suite's time and of its requirements. */
typedef struct {
    double time, covered;
} CurvePoint;

/* One contender on one input. */
typedef struct {
    double measures[MEASURE_COUNT]; /* NAN where one does not apply */
    Timings timings[TASK_COUNT];
    char *refusal;                              /* why a task was not done, or NULL */
    int64_t reduced_cost_ns, reduced_shared_ns; /* the first leaves out the second */
    uint32_t reduced_size;
    bool proved_least_size;
    CurvePoint *curve;
    uint32_t curve_length;
} StudyResult;

typedef struct {
    char *name;
    uint32_t test_count, requirement_count;
    int64_t cost_ns, shared_ns; /* likewise */
    StudyResult *results;       /* by contender */
} StudyInput;

typedef struct {
    Contender *contenders;
    uint32_t contender_count;
    StudyInput *inputs;
    uint32_t input_count;
    uint64_t seed;
    bool has_faults;
} Study;

void study_release(Study *study);

/* The index of a contender that every study has. */
uint32_t study_contender(const Study *study, const char *technique, const char *by);
/* The measures below this apply. */
Measure study_measure_limit(const Study *study);

/* Over the inputs on which it has the measure; NAN if there is none. */
double study_average(const Study *study, uint32_t contender, Measure measure);

/* Whether its order has a lower CE than that of a baseline, such as "original". */
bool study_loses_to(const Study *study, uint32_t input, uint32_t contender, const char *baseline);

static inline bool result_did(const StudyResult *result, Task task) {
    return result->timings[task].count > 0;
}

/* Its reduction's size less that of DGR by coverage, which is the DGR of the 2005 slides. */
int64_t study_size_over_dgr(const Study *study, uint32_t input, uint32_t contender);

/* Counts of inputs. A size is the least if any contender proved so, and not if any found a smaller one. */
typedef struct {
    uint32_t least, not_least, unknown;
    uint32_t proved; /* by the contender itself */
} Optimality;
Optimality study_optimality(const Study *study, uint32_t contender);

/* The five numbers of a box plot. */
typedef struct {
    int64_t least, lower_quartile, median, upper_quartile, most;
    size_t count;
} Spread;
/* Over every trial on every input. */
Spread study_run_times(const Study *study, uint32_t contender, Task task);
Spread timings_spread(Timings timings);
