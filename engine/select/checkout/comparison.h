#pragma once

/* Compares the directories and jars that a recording ran on with what is here now. */

#include "model/changes.h"
#include "select/checkout/checkout.h"
#include "select/checkout/jar_contents.h"

/* Shell patterns. */
typedef struct {
    const char *const *all;
    size_t count;
} Patterns;

/* What is known of the run that is to come. */
typedef struct {
    const Jvm *asker;  /* the JVM that is about to run the tests, with its dependencies' digests; or NULL */
    bool trusts_build; /* build files and the JDK are judged elsewhere, as by that JVM's configuration */
    bool has_environment; /* this process has the environment that the tests will have */
    Patterns ignored;     /* what matches has no change that counts */
} NextRun;

/* The directories and jars as they are now, each described once for all comparisons. Starts zeroed. */
typedef struct {
    NameTable keys;
    struct Snapshot **all;
    size_t capacity;
    Jars jars;
} Snapshots;

void snapshots_release(Snapshots *snapshots);

typedef struct {
    Changes changes; /* of the project's parts; they borrow from the snapshots */
    char **problems; /* by part: a difference that the changes do not describe, or NULL */
    size_t part_count;
    const char *java_version; /* of the JDK that will run the tests; NULL for the recorded JDK as it is now */
    NextRun next_run;
    Snapshots *snapshots;
    char *top; /* the checkout's top directory, from which files are named */
} Comparison;

/* It borrows what `next_run` points to. */
void comparison_make(Comparison *comparison, const Recording *recording, const Checkout *checkout,
                     NextRun next_run, Snapshots *snapshots);
void comparison_release(Comparison *comparison);

/* The end of the path, from the checkout's top if it lies in there. */
const char *comparison_short_path(const Comparison *comparison, const char *path);

/* By its short path, its whole path, or its name in one of the project's directories. */
bool comparison_ignores(const Comparison *comparison, const Checkout *checkout, const char *path);

/* For what is no file, as in `env:HOME` and `host:*.acme.test`. */
bool comparison_ignores_named(const Comparison *comparison, const char *kind, const char *name);

/* Whether it is a static field, through which the user says that no test changes another's result. */
bool comparison_ignores_field(const Comparison *comparison, const Subject *subject);
