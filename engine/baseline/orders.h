#pragma once

/* What `coppice test` asks of the engines that the build's JVMs start, and what they tell it. Both lie in a
 * directory that lasts for one pass of the command. */

#include "format/plan.h"
#include "select/checkout/comparison.h"

#include <jansson.h>

/* Zeroed, it stands for the agent's own flag, without the command. */
typedef struct {
    const char *directory;
    bool all, coverage;
    bool is_last_pass; /* earlier ones have not settled, so everything runs */
    bool has_budget, budget_is_share;
    double budget; /* a fraction of each module's time, or nanoseconds for all modules together */
    Patterns keep, ignored;
    json_t *source; /* which one that was read borrows from */
} Orders;

bool orders_write(const Orders *orders, Error *error);

/* Release them even after a failure. */
bool orders_read(Orders *orders, const char *directory, Error *error);
void orders_release(Orders *orders);

/* A verdict is the plan that was chosen for one layer, with these notes. */
#define VERDICT_MODULE "module" /* for people */
#define VERDICT_SLOT "slot"     /* its path */
#define VERDICT_LAYER "out"     /* where the JVMs record; absent for a task that Gradle may pass over */
#define VERDICT_EVERYTHING "everything" /* why all tests run, whatever the lines say */
#define VERDICT_AUDITED "audited"       /* by --all, so that the lines say what would have run */
#define VERDICT_DAMAGE "damage"
#define VERDICT_SELECTED_NS "selected-ns"
#define VERDICT_TOTAL_NS "total-ns"
#define VERDICT_COSTLIEST "costliest"
#define VERDICT_COSTLIEST_NS "costliest-ns"
#define VERDICT_JACOCO "jacoco"             /* the file that JaCoCo's agent writes */
#define VERDICT_JACOCO_START "jacoco-start" /* its length before this run added to it */

/* The caller frees it. */
char *verdict_path(const Orders *orders, const char *id);

typedef struct {
    Plan *all; /* in the order in which they were given */
    size_t count;
} Verdicts;

Verdicts verdicts_read(const Orders *orders);
void verdicts_release(Verdicts *verdicts);

/* 0 if the note is absent. */
int64_t verdict_number(const Plan *verdict, const char *key);
