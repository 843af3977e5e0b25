#pragma once

/* Orders that ignore coverage, to measure the others against. An ordered class stays in one piece. */

#include "solve/common/technique.h"

SolveFunction original_order;
SolveFunction reversed_order;
SolveFunction random_order;
SolveFunction fastest_first_order;
