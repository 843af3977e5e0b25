#pragma once

#include "base/error.h"
#include "model/faults.h"
#include "model/input.h"

/* Reads a `test,faults` CSV, or PIT's XML with the full mutation matrix. Warns of tests that the suite
 * lacks, and fails if no test of the suite finds a fault. Release the faults even after a failure. */
bool faults_read(const char *path, const Input *input, Faults *faults, Error *error);
