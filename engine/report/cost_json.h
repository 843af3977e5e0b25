#pragma once

/* Times in JSON. `cost_ms` is that of tests and class set-up, `shared_ms` that of the once-only work that
 * they need, and `time_ms` the two together. */

#include "model/suite.h"
#include "support/json.h"

void put_cost(json_t *object, int64_t time_ns, int64_t shared_ns);

/* The same three keys for the whole suite, each after `total_`. */
void put_total_cost(json_t *object, const Suite *suite);

/* All six. */
void put_costs(json_t *object, const Suite *suite, const uint32_t *tests, uint32_t count);
