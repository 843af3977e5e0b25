#pragma once

/* Which tests are due in one JVM, by the layers of its slot. */

#include "baseline/jacoco.h"
#include "baseline/orders.h"
#include "baseline/store.h"
#include "select/selection.h"

typedef struct {
    Selection selection; /* zeroed if the slot knows no test */
    char *everything;    /* why all tests run, whatever the selection says; or NULL */
    bool is_audited;     /* that is so by --all, and the selection says what would have run */
    char *damage;        /* what was wrong with the slot, which is now empty; or NULL */
    NameTable idle;      /* see idle_classes */
    JacocoAgent jacoco;
} Ruling;

/* The slot must be locked. This also tidies it if no other process has the baseline open. */
Ruling ruling_make(Baseline *baseline, const char *slot, const Jvm *asker, const Orders *orders);

/* For a Gradle task in the working directory, before it has a JVM. Gives the slot that the task used last if
 * no test is due there, and otherwise NULL. The caller frees it. */
char *ruling_find_idle_slot(Ruling *ruling, const Baseline *baseline, const char *task, const Orders *orders);

void ruling_release(Ruling *ruling);
