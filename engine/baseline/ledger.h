#pragma once

/* What one `coppice test` has run, over all its modules and passes. */

#include "format/plan.h"
#include "model/recording.h"

typedef struct {
    const char *name, *because, *rule;
    int64_t start_unix_ns;
} RanTest;

/* Starts zeroed. Its strings lie in `texts`. */
typedef struct {
    RanTest *ran; /* by pass, and then as they started; a test that ran in two passes is there once */
    size_t ran_count, ran_capacity;
    NameTable known, done, due; /* of tests, each with its slot; `done` has the disabled ones too */
    NameTable classes;          /* all that some JVM chose from */
    NameTable failed, missed;
    NameTable damages, slots, texts;
    uint32_t passes;
    int64_t full_ns, chosen_ns; /* as recorded earlier: of all known tests, and of those that were to run */
    int64_t newcomers_ns;       /* as measured now: of the tests that had no earlier time */
    const char *costliest;
    int64_t costliest_ns;
    const char *idle_module; /* the last to ask, if no test ran there */
    bool has_jacoco;
} Ledger;

/* `recording` is what ran under the verdict, and may be zeroed. */
void ledger_add(Ledger *ledger, const Plan *verdict, const Recording *recording);

/* Call it after each pass, with the count of tests before it. */
void ledger_close_pass(Ledger *ledger, size_t ran_before);

/* The tests that were due, and that the budget or the build left out. */
uint32_t ledger_still_due(const Ledger *ledger);

void ledger_release(Ledger *ledger);
