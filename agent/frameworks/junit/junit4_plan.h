#pragma once

/* Applies the plan to JUnit 4's runners and JUnit 3's suites, which can hold each other. */

#include "jvm/hooks.h"

extern const Hook JUNIT_PLAN_HOOKS[];
