#pragma once

/* The papers' techniques, a file each. docs/algorithms.md defines them. */

#include "solve/papers/reducer.h"

CoverFunction grd_cover;
CoverFunction two_opt_cover;
CoverFunction hgs_cover;
CoverFunction smsp_cover;

/* Its variant is the set of rules that it uses. */
CoverFunction dgr_cover;
enum { DGR_OBJECT = 1, DGR_ATTRIBUTE = 2, DGR_OWNER = 4 };
