#pragma once

/* One run of a user's command with the agent attached, and what the agent saw of it. */

#include "format/schedule.h"
#include "launch/child.h"
#include "launch/test_reports.h"
#include "model/recording.h"

typedef struct {
    char *const *command;
    const char *const *settings; /* KEY=VALUE for the agent, ending in NULL */
    const Schedule *schedule;    /* or NULL */
    const char *plan_name;       /* with a schedule: the file that its plan came from */
    Text plan_text;              /* and that file's contents */
    bool keeps_recording;        /* otherwise only times are recorded, and thrown away */
    const char *directory;       /* for a kept recording; NULL for a new one under .coppice */
    bool stdout_to_stderr;
} LaunchRequest;

typedef struct {
    ChildEnd end;
    char *directory; /* of the kept recording, or NULL */
    char *scratch;
    int64_t started_ns; /* by the file system's clock */
    size_t file_count;
    Schedule schedule; /* the request's, borrowed, with the amendments */
    Plan amendments;
    UnseenReports *unseen;
    size_t unseen_count;
} Launch;

/* On failure nothing ran, and `end.status` is the exit status to give. Release the launch either way. */
bool launch_run(Launch *launch, const LaunchRequest *request, Error *error);

/* Where the JVMs wrote their `file_count` files. */
const char *launch_output(const Launch *launch);

/* Fills in `unseen`: the tests that the build reported and the recording lacks. */
void launch_find_unseen(Launch *launch, const Recording *recording);

/* Removes the temporary files, and the recording's directory if it stayed empty. */
void launch_release(Launch *launch);
