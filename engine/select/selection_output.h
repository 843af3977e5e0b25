#pragma once

#include "select/selection.h"
#include "support/json.h"

void selection_print(FILE *out, const Selection *selection);
json_t *selection_json(const Selection *selection);
bool selection_write_plan(const Selection *selection, const char *path, Error *error);
