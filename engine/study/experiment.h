#pragma once

/* Runs every technique of the table on one suite after another. */

#include "model/faults.h"
#include "study/study.h"

typedef struct {
    uint32_t trials;                    /* 0 for the default: five, or fewer of what is slow */
    void (*progress)(const char *line); /* may be NULL */
} ExperimentOptions;

Study experiment_begin(uint64_t seed);

/* `faults` may be NULL. A technique's failure, such as a refusal of the size, is noted as its result. */
void experiment_add(Study *study, const char *name, const Suite *suite, const Faults *faults,
                    const ExperimentOptions *options);
