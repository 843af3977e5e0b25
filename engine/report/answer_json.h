#pragma once

#include "model/answer.h"
#include "support/json.h"

json_t *reduction_json(const Answer *answer);
json_t *order_json(const Answer *answer);

/* The names of the tests that must run, under the key of each reason. */
json_t *always_kept_json(const Suite *suite);
