#pragma once

#include "model/evaluation.h"
#include "support/json.h"

void evaluation_print(FILE *out, const Evaluation *evaluation);
json_t *evaluation_json(const Evaluation *evaluation);
