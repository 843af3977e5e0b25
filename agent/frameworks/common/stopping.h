#pragma once

#include "jvm/activities.h"
#include "jvm/agent.h"
#include "jvm/hooks.h"

/* For a framework's call that ends a run at its first failure. The tests that are open may have rows left. */
static inline void on_run_stopped(HookCall *call) {
    (void)call;
    if (agent.options.out && !activities_are_idle())
        recorder_fail(agent.recorder,
                      "the run was stopped early, so the classes that had begun count as incomplete");
}
