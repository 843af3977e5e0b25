#pragma once

#include "explain/explanation.h"
#include "report/outline.h"

json_t *explanation_json(const Explanation *explanation);
Outline explanation_outline(const Explanation *explanation, size_t limit);
