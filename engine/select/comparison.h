#pragma once

/* Compares what a recording ran on with what is here now. */

#include "model/changes.h"
#include "select/checkout.h"

typedef struct {
    Changes changes;   /* of the project's locations */
    char *everything;  /* the first difference that is beyond them, or NULL */
    Listing *listings; /* by part; the changes borrow from them */
    size_t listing_count;
} Comparison;

/* `java_version` is that of the JDK which will run the tests; NULL means the recorded JDK as it is now. */
void comparison_make(Comparison *comparison, const Recording *recording, const Checkout *checkout,
                     const char *java_version);
void comparison_release(Comparison *comparison);
