#pragma once

#include "select/impact/impact.h"

/* Applies the rule moved-work to one recording by what moved between the runs of another. */
void moved_work_apply(Impact *impact, const Impact *teacher);
