#pragma once

/* Applies the plan to what TestNG's built-in method interceptor returns. */

#include "jvm/hooks.h"

extern const Hook TESTNG_PLAN_HOOKS[];
