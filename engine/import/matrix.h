#pragma once

/* Reads a `test,cost,requirements` table; docs/files.md describes it. */

#include "base/error.h"
#include "model/suite.h"

#include <stdio.h>

/* `words` gets the requirements' names. A failure leaves nothing to release. */
bool matrix_read(const char *path, Suite *suite, NameTable *words, Error *error);
bool matrix_read_stream(FILE *stream, const char *path, Suite *suite, NameTable *words, Error *error);
