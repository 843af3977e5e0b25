#pragma once

/* Compares the dependencies of two JVMs by their contents and order, wherever they lie. */

#include "select/checkout/comparison.h"

/* The build tool's own, which changes with its plug-ins. */
bool jar_is_runners(const char *path);

/* A recorded dependency, and the one that the asker has in its place. */
typedef struct {
    const Location *old, *now;
} Succession;

typedef struct {
    Succession *all; /* up to the difference */
    size_t count;
    char *difference; /* the first, in words, or NULL */
} ClassPathMatch;

/* With `allows_updates`, a jar of the same outline makes no difference. The caller frees both members. */
ClassPathMatch class_path_match(const Comparison *comparison, const Checkout *checkout, const Jvm *recorded,
                                bool allows_updates);

/* For one whose contents differ. The caller frees it. */
char *succession_describe(Succession succession);
