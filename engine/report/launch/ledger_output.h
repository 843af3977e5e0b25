#pragma once

/* What `coppice test` says once the command has ended. */

#include "baseline/ledger.h"
#include "baseline/review.h"
#include "launch/launch.h"

#include <jansson.h>

void announce_another_pass(Unfinished why);
void summarize_ledger(const Ledger *ledger, const Launch *launch, const Orders *orders, char *const *command);
json_t *ledger_json(const Ledger *ledger, const Launch *launch, const Orders *orders);
