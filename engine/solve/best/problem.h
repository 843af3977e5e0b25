#pragma once

/* A suite as a matrix, with the kept tests and all that they cover and pay for already settled. */

#include "solve/best/matrix.h"
#include "solve/common/units.h"

typedef struct {
    const Suite *suite;
    Units units;
    Matrix matrix;    /* costs are times; the origins of its columns are units */
    int64_t *weights; /* the requirements that each row stands for */
    int64_t kept_ns;
    uint32_t kept_tests;
} Problem;

/* Refuses a suite past the limits that docs/algorithms.md states. */
bool problem_fits(const Suite *suite, Error *error);

Problem problem_of(const Suite *suite);

/* The kept tests and those of the cover, in the suite's order. */
Solution problem_solution(const Problem *problem, const Cover *cover);

void problem_release(Problem *problem);
