#pragma once

/* Puts the classes that Surefire and Failsafe have found in the plan's order. */

#include "jvm/hooks.h"

extern const Hook SUREFIRE_HOOKS[];
