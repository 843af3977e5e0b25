#pragma once

#include "base/text.h"

#include <stdint.h>

typedef enum {
    CRITERION_PATH,
    CRITERION_CONTEXT,
    CRITERION_EDGE,
    CRITERION_METHOD,
    CRITERION_BRANCH
} CriterionKind;
#define CRITERION_KIND_COUNT (CRITERION_BRANCH + 1)
enum { CRITERION_DEEPEST = 1000 };

/* What counts as a requirement. Zeroed, it is the default: whole root-to-leaf paths. */
typedef struct {
    CriterionKind kind;
    uint32_t depth;  /* keep only the last frames of a path or context; 0 keeps all */
    unsigned joined; /* a bit for each further kind, all of them later ones */
} Criterion;

#define PATHS_AND_BRANCHES ((Criterion){.kind = CRITERION_PATH, .joined = 1U << CRITERION_BRANCH})

/* "path", "context", "edge", "method", "branch", then NULL. */
extern const char *const criterion_names[CRITERION_KIND_COUNT + 1];

bool criterion_has(Criterion criterion, CriterionKind kind);

/* With `path` in its place if nothing else is left. */
Criterion criterion_without_branches(Criterion criterion);

/* Reads names joined by '+'. False, with `criterion` left alone, if one of them is no kind. */
bool criterion_parse(const char *text, Criterion *criterion);

typedef struct {
    char text[sizeof "path+context+edge+method+branch"];
} CriterionName;

CriterionName criterion_name(Criterion criterion);

/* What one of its requirements is called: its kind, or "requirement" if it joins several. */
const char *criterion_noun(Criterion criterion);
