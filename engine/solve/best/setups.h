#pragma once

/* A suite's class set-up, in the terms of a matrix. */

#include "solve/best/matrix.h"

/* Marks the classes from `innermost` out to, but not including, `outside` as started. Returns the set-up time
 * of those that were not. */
int64_t start_classes(const Suite *suite, uint32_t innermost, uint32_t outside, bool *started);

/* Gives the matrix a set-up for each class that takes time and is not started. Its `setup_of` comes in
 * holding classes, or NO_CLASS. */
void attach_setups(Matrix *matrix, const Suite *suite, const bool *started);

/* The innermost class whose set-up the test shares with tests that may run apart from it, or NO_CLASS. */
uint32_t shared_class(const Suite *suite, uint32_t test);
