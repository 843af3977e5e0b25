#pragma once

/* The plan that this JVM runs under. The hooks that apply it do nothing without one. */

#include "format/schedule.h"
#include "frameworks/common/label.h"

/* Reads the plan that the agent's options name, if they do. order=reversed alone gets an empty one. */
bool plans_load(Error *error);

/* NULL without a plan. Under `baseline=` the first call waits for the engine's choice. */
const Schedule *plans_schedule(void);

/* The plan's line for a test, or NULL. */
const PlanEntry *plans_entry(const Label *test);

/* Says once that some tests run as if there were no plan. */
void plans_give_up(const char *framework);
