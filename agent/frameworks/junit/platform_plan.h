#pragma once

/* Surveys the JUnit Platform's descriptors once discovery has filtered them, and applies the plan. */

#include "jvm/hooks.h"

extern const Hook PLATFORM_PLAN_HOOKS[];
