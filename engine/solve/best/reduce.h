#pragma once

#include "solve/common/technique.h"

/* best_reduce, for a suite without shared costs. */
SolveFunction reduce_nested;
