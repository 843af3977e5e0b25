#pragma once

#include "select/selection.h"
#include "support/json.h"

void selection_print(FILE *out, const Selection *selection);
json_t *selection_json(const Selection *selection);

/* `budget` is as the user wrote it, or NULL. */
bool selection_write_plan(const Selection *selection, const char *budget, const char *path, Error *error);
