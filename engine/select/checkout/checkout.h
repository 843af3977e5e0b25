#pragma once

/* Where the directories and jars of a recording lie now. */

#include "base/error.h"
#include "model/recording.h"

#define NO_PART UINT32_MAX

typedef struct {
    const CodeSource *source;
    char *path;
    uint32_t scheme; /* by which to describe it, so that it can be compared */
    uint32_t jar;    /* the part that this directory is packed into, or NO_PART */
} Counterpart;

/* Its first parts are indexed as the recording's sources are. Any further one is a directory that scheme 1
 * did not record, and has its jar's source. */
typedef struct {
    Counterpart *parts;
    size_t count, capacity;
    char *recorded_root, *root; /* both NULL unless the project was recorded in another directory */
} Checkout;

/* The checkout at `root`. With NULL, the one around the working directory, or the recorded one if the working
 * directory is in no project. It borrows from the recording; release it even after a failure. */
bool checkout_find(Checkout *checkout, const Recording *recording, const char *root, Error *error);

/* The checkout in which a JVM is about to run, with its dependencies where that JVM has them. */
void checkout_of_jvm(Checkout *checkout, const Recording *recording, const Jvm *asker);

/* Where a recorded path lies now. The caller frees it. */
char *checkout_path_of(const Checkout *checkout, const char *recorded_path);

/* The top directory of the checkout, as far as the recording tells. The caller frees it. */
char *checkout_top(const Checkout *checkout, const Recording *recording);

/* The rest of `path` below `directory`: empty for the directory itself, NULL for a path outside it. */
const char *path_below(const char *path, Text directory);

void checkout_release(Checkout *checkout);
