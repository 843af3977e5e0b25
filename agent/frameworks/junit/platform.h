#pragma once

/* Boundaries of tests on the JUnit Platform (JUnit 5 and 6), for every engine. */

#include "jvm/hooks.h"

extern const Hook PLATFORM_HOOKS[];
