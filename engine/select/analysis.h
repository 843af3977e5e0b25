#pragma once

/* One recording beside the checkout, with all that the rules need. */

#include "select/impact/impact.h"

/* A recording that is selected from, alone or among later and earlier ones of the same tests. */
typedef struct {
    const Recording *recording;
    const Suite *suite;  /* the recording's */
    const bool *current; /* by test: no other recording has replaced it. NULL if none has */
    uint32_t group;      /* the recordings of one group are of tests that can run in one JVM */
} Evidence;

typedef struct {
    const char *root;      /* the checkout to compare, or NULL; see checkout_find */
    const char *java_home; /* the JDK that will run the tests; NULL for the one that a build would find */
    NextRun next_run;
} SelectOptions;

/* It points into itself, so it must not move. */
typedef struct {
    Evidence evidence;
    Checkout checkout;
    Comparison comparison;
    ClassGraph graph;
    Actors actors;
    Library library;
    Effects effects;
    Impact impact;
    char *java_home, *java_version;
    bool is_open;
} Analysis;

/* Compares. Release it even after a failure. */
bool analysis_open(Analysis *analysis, Evidence evidence, SelectOptions options, Snapshots *snapshots,
                   Error *error);
void analysis_release(Analysis *analysis);

/* If not, an empty graph will do. */
bool analysis_needs_classes(const Analysis *analysis);

/* Once the graph is filled in: makes an impact on which no rule has worked yet. It touches no other analysis.
 */
void analysis_prepare(Analysis *analysis);

/* Makes the impact as it was before any rule, for the changes that the comparison has now. */
void analysis_clear_marks(Analysis *analysis);

/* Whether the recording still speaks for the test, which is still there. */
bool analysis_speaks_for(const Analysis *analysis, uint32_t test);

/* Such a test that makes the actor run, or NO_ACTOR. */
uint32_t analysis_test_for(const Analysis *analysis, uint32_t actor);
