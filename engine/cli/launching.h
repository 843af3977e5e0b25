#pragma once

/* What `record`, `run`, `test` and `filter` share. */

#include "cli/arguments.h"
#include "launch/launch.h"

extern const Option option_agent, option_attach, option_launch_json, option_rest, option_shard;

/* The plan that the first operand names, under --rest and --shard. It must not move once loaded. */
typedef struct {
    Buffer contents;
    Plan plan;
    Schedule schedule;
} LoadedPlan;

/* Release it even after a failure. */
bool loaded_plan_read(LoadedPlan *loaded, const Arguments *arguments, Error *error);
void loaded_plan_release(LoadedPlan *loaded);

/* Adds the command, and what --agent, --attach and --json say. The caller frees `settings`. */
void launch_request_complete(LaunchRequest *request, const Arguments *arguments);

/* Reports on a launch, and returns whether its checks passed. */
typedef bool LaunchJudge(const Arguments *arguments, const LaunchRequest *request, const Launch *launch,
                         const Recording *recording);

/* Completes the request from the arguments, runs it, and gives the exit status. */
int launch_and_judge(const Arguments *arguments, LaunchRequest request, LaunchJudge *judge);
