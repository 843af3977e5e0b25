#pragma once

/* Tests without a method had other names in version 1 recordings, and in the plans made from those. */

#include "format/plan.h"
#include "model/recording.h"
#include "model/suite.h"

/* The plan's line for a recorded test, under either name; or NULL. */
const PlanEntry *plan_entry_of_scope(const Plan *plan, const Scope *test);
const PlanEntry *plan_entry_of_test(const Plan *plan, const SuiteTest *test);

/* Gives each test of `older` the name that it has in `newer`, where its former name stood for it alone. */
void recording_adopt_names(Recording *older, const Recording *newer);
