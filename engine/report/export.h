#pragma once

/* The open formats of `coppice export`; docs/recordings.md describes them. */

#include "model/input.h"
#include "support/json.h"

void export_csv(FILE *out, Input *input);
void export_jsonl(FILE *out, Input *input);
void export_folded(FILE *out, Input *input);

/* One test's line of the JSON Lines. */
json_t *export_test_json(Input *input, uint32_t test);

/* What a matrix cannot say about this input, for a notice, or NULL. The caller frees it. */
char *export_csv_caveat(const Input *input);
