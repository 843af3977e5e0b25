#pragma once

/* What `record` and `run` say once the command has ended. The text goes to stderr, since stdout is the
 * command's. */

#include "launch/launch.h"
#include "launch/run_comparison.h"

#include <jansson.h>

/* Each also says why a check failed. */
void summarize_record(const Launch *launch, const Recording *recording);
void summarize_run(const Launch *launch, const Recording *recording, const Schedule *schedule,
                   const RunComparison *comparison);

void announce_schedule(const Schedule *schedule);

json_t *record_json(const Launch *launch, const Recording *recording);
json_t *run_json(const Launch *launch, const Recording *recording, const RunComparison *comparison);
