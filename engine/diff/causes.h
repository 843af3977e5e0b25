#pragma once

#include "diff/slower.h"

/* Gives each slowdown the paths that it gained and lost, and the changed methods that it ran. Of those, the
 * ones that fewest other tests ran come first. The nights must have paths on both sides. */
void find_causes(const Nights *nights, IdSet changed_methods, Timing *timing);
