#pragma once

/* Methods that still exist, and that no test reaches any more. */

#include "diff/nights.h"

typedef struct {
    uint32_t method;
    uint32_t caller;  /* on the old night; NO_METHOD for a test */
    uint32_t entry;   /* the uncovered method through which it was reached, or itself */
    uint32_t below;   /* how many others have it as their entry */
    uint32_t nodes;   /* how many contexts were reached through it */
    const char *test; /* one that reached it, or a class whose set-up did */
} UncoveredMethod;

/* The entries that took most with them come first, each followed by the methods below it. */
typedef struct {
    UncoveredMethod *methods;
    uint32_t count, entry_count;
    uint32_t deleted_count; /* unreached because they are gone */
} Uncovered;

Uncovered uncovered_methods(const Nights *nights, IdSet old_nodes);
