#pragma once

/* The plan that this JVM runs under, and the hooks that apply it. They do nothing without one. */

#include "format/schedule.h"
#include "jvm/hooks.h"

/* Reads the plan that the agent's options name, if they do. */
bool plans_load(Error *error);

/* NULL without a plan. */
const Schedule *plans_schedule(void);

/* Says once that some tests run as if there were no plan. */
void plans_give_up(const char *framework);

extern const Hook PLATFORM_PLAN_HOOKS[], JUNIT_PLAN_HOOKS[], TESTNG_PLAN_HOOKS[], CLASS_ORDER_HOOKS[];
