#pragma once

/* Compares the directories and jars that a recording ran on with what is here now. */

#include "model/changes.h"
#include "select/checkout/checkout.h"

/* Shell patterns for files whose changes do not count. */
typedef struct {
    const char *const *patterns;
    size_t count;
} Ignored;

typedef struct {
    Changes changes;   /* of the project's parts */
    Listing *listings; /* by part, as it is now; the changes borrow from them */
    char **problems;   /* by part: a difference that the changes do not describe, or NULL */
    size_t part_count;
    const char *java_version; /* of the JDK that will run the tests; NULL for the recorded JDK as it is now */
    Ignored ignored;
    char *top; /* the checkout's top directory, from which files are named */
} Comparison;

/* It borrows the version and the patterns. */
void comparison_make(Comparison *comparison, const Recording *recording, const Checkout *checkout,
                     const char *java_version, Ignored ignored);
void comparison_release(Comparison *comparison);

/* The end of the path, from the checkout's top if it lies in there. */
const char *comparison_short_path(const Comparison *comparison, const char *path);

/* By its short path, its whole path, or its name in one of the project's directories. */
bool comparison_ignores(const Comparison *comparison, const Checkout *checkout, const char *path);
