#pragma once

/* Why a command's tests may have gone without the agent, or not have run. */

#include "launch/launch.h"

#include <jansson.h>

/* `consequence` follows "so". */
void describe_unseen(const Launch *launch, const char *consequence);
json_t *unseen_modules_json(const Launch *launch);

void describe_obstacles(const Launch *launch, bool saw_tests);
void explain_no_tests(const Launch *launch);

/* A count, what they have in common, and the first few. */
void list_names(const char *const *names, size_t count, const char *what);
