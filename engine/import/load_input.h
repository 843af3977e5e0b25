#pragma once

#include "base/error.h"
#include "model/input.h"

/* Loads recordings, the default one if there are no paths, or one matrix, which ignores the criterion. A
 * failure leaves nothing to release. */
bool input_load(Input *input, const char *const *paths, size_t count, Criterion criterion, Error *error);

/* False for a directory, a recording file and what does not exist. */
bool path_is_matrix(const char *path);
