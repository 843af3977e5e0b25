#pragma once

/* Spring's cache of test contexts. The start of a context is once-only work, which all its users need. */

#include "jvm/hooks.h"

extern const Hook SPRING_HOOKS[];
