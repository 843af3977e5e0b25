#pragma once

/* Applies the plan to the JUnit Platform's descriptors, once discovery has filtered them. */

#include "jvm/hooks.h"

extern const Hook PLATFORM_PLAN_HOOKS[];
