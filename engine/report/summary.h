#pragma once

/* `coppice show`: what an input holds, and what it lacks. */

#include "model/input.h"
#include "support/json.h"

/* `all` lists every name, where otherwise a few stand for the rest. */
void summary_print(FILE *out, const Input *input, bool all);
json_t *summary_json(const Input *input);
