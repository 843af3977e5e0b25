#pragma once

/* Checks a solver's answer against its input. A failure is a bug of ours, and names what is wrong. */

#include "base/error.h"
#include "model/suite.h"

/* Distinct tests of the suite, among them every kept test, and ordered classes whole or not at all. */
bool verify_selection(const Suite *suite, const uint32_t *tests, uint32_t count, Error *error);

/* A selection that covers every requirement. */
bool verify_cover(const Suite *suite, const uint32_t *tests, uint32_t count, Error *error);

/* Every test once. */
bool verify_permutation(const Suite *suite, const uint32_t *tests, uint32_t count, Error *error);
