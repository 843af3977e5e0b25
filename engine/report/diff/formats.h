#pragma once

#include "diff/diff.h"
#include "report/outline.h"

json_t *diff_json(const Diff *diff);
Outline diff_outline(const Diff *diff, size_t limit);
