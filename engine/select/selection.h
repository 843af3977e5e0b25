#pragma once

/* Selects the tests that the changes since a recording can affect. docs/select.md has the rules. */

#include "base/error.h"
#include "model/recording.h"
#include "model/suite.h"
#include "select/checkout/comparison.h"

typedef struct {
    const char *root;      /* the checkout to compare, or NULL; see checkout_find */
    const char *java_home; /* the JDK that will run the tests; NULL for the one that a build would find */
    int64_t budget_ns;     /* INT64_MAX for none */
    Ignored ignored;
} SelectOptions;

typedef struct {
    Suite suite;     /* today's tests: the recorded ones less the removed, then the new ones */
    uint32_t *tests; /* those to run, in order */
    uint32_t count;
    char **because;             /* by test; NULL for one that is not affected */
    const char **rules;         /* by test: the name of the rule that gave the reason */
    uint32_t over_budget;       /* affected tests that are left out */
    NameTable changes;          /* each in words */
    char *everything;           /* why every test is affected, or NULL */
    char *recorded_root, *root; /* both NULL unless the project was recorded in another directory */
} Selection;

/* The suite is the recording's. Release the selection even after a failure. */
bool select_tests(Selection *selection, const Recording *recording, const Suite *suite, SelectOptions options,
                  Error *error);
void selection_release(Selection *selection);
