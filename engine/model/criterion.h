#pragma once

#include "base/text.h"

#include <stdint.h>

typedef enum { CRITERION_PATH, CRITERION_CONTEXT, CRITERION_EDGE, CRITERION_METHOD } CriterionKind;
enum { CRITERION_KIND_COUNT = CRITERION_METHOD + 1, CRITERION_DEEPEST = 1000 };

/* What counts as a requirement. Zeroed, it is the default: whole root-to-leaf paths. */
typedef struct {
    CriterionKind kind;
    uint32_t depth; /* keep only the last frames of a path or context; 0 keeps all */
} Criterion;

/* "path", "context", "edge", "method", then NULL. */
extern const char *const criterion_names[CRITERION_KIND_COUNT + 1];
