#include "frameworks/common/plans.h"

#include "frameworks/common/finds.h"
#include "jvm/session.h"

#include <pthread.h>

/* Set once, and never changed or freed. */
static Plan plan;
static Schedule schedule;

bool plans_load(Error *error) {
    const Options *options = &agent.options;
    if (!options->plan && !options->reversed)
        return true;
    bool read = options->plan ? plan_read(&plan, options->plan, error)
                              : plan_parse(&plan, text_of(PLAN_HEADER "1\n"), "the empty plan", error);
    return read && (schedule_init(&schedule, &plan, options->portion) || error_set(error, "out of memory"));
}

static void take_choice(void) {
    if (!schedule_init(&schedule, session_prepare(), agent.options.portion))
        plans_give_up("the test framework");
}

const Schedule *plans_schedule(void) {
    static pthread_once_t taken = PTHREAD_ONCE_INIT;
    if (session_prepare() && pthread_once(&taken, take_choice) != 0)
        return NULL;
    return schedule.plan ? &schedule : NULL;
}

const PlanEntry *plans_entry(const Label *test) {
    return plan_find_renamed(schedule.plan ? schedule.plan : &plan, buffer_as_text(&test->name),
                             buffer_as_text(&test->former_name), test->flags & SCOPE_SHARES_FORMER_NAME);
}

void plans_give_up(const char *framework) {
    Error warning;
    finds_spoil();
    error_format(&warning, "cannot apply the whole plan to this version of %s; some tests run regardless",
                 framework);
    recorder_warn(agent.recorder, warning.message);
}
