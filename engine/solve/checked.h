#pragma once

#include "solve/techniques.h"

typedef enum { JOB_REDUCE, JOB_PRIORITIZE } Job;

/* NULL if the technique does not do that job. */
SolveFunction *technique_function(const Technique *technique, Job job);

/* Runs a technique and checks its answer against the suite. It refuses a budget that the kept tests exceed.
 * `seconds` is the technique's own time. A failure leaves nothing to free. */
bool solve_checked(const Technique *technique, Job job, const Suite *suite, const SolveOptions *options,
                   Solution *solution, double *seconds, Error *error);
