#pragma once

#include "base/error.h"
#include "model/recording.h"

typedef struct {
    bool allow_different_code, allow_empty;
    CallTree *tree; /* if set, borrowed and added to, so that several recordings share their ids */
} LoadOptions;

/* Each path is a file, a directory of files, or a directory of such directories. With no paths it takes
 * the default of recording_paths.h. Of a baseline it takes the last that each test did. A failure leaves
 * nothing to release. */
bool recording_load(Recording *recording, const char *const *paths, size_t count, LoadOptions options,
                    Error *error);
