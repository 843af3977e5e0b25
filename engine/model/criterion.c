#include "model/criterion.h"

const char *const criterion_names[CRITERION_KIND_COUNT + 1] = {"path", "context", "edge", "method", NULL};
