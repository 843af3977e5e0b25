#pragma once

/* After a pass of `coppice test`: notes what ran, looks for what that has made due, and tidies up. */

#include "baseline/ledger.h"
#include "baseline/orders.h"
#include "baseline/store.h"

/* Why the command must run again. */
typedef struct {
    bool shares_anew;   /* a test has written what others read, and they have not run with it */
    bool lost_coverage; /* JaCoCo was given probes that no test hits any more */
} Unfinished;

Unfinished review_pass(Ledger *ledger, Baseline *baseline, const Orders *orders);

/* Takes what a pass has added out of JaCoCo's files again. */
void review_undo_coverage(const Orders *orders);
