#pragma once

/* One run of a user's command with the agent attached, and what the agent saw of it. */

#include "format/schedule.h"
#include "launch/carrier.h"
#include "launch/child.h"
#include "launch/obstacles.h"
#include "launch/test_reports.h"
#include "model/recording.h"

/* With both, the command runs twice into one recording. */
typedef enum { ORDER_USUAL, ORDER_REVERSED, ORDER_BOTH } TestOrder;

/* For a command whose JVMs choose their own tests. */
typedef struct {
    const char *baseline, *orders; /* absolute */
    const char *result;            /* the kind that Gradle may reuse from an earlier build, or NULL */
} Choosing;

typedef struct {
    char *const *command;
    const char *const *settings; /* KEY=VALUE for the agent, ending in NULL */
    const Schedule *schedule;    /* or NULL */
    const char *plan_name;       /* with a schedule: the file that its plan came from */
    Text plan_text;              /* and that file's contents */
    bool keeps_recording;        /* otherwise only times are recorded, and thrown away */
    const char *directory;       /* for a kept recording; NULL for a new one under .coppice */
    Choosing choosing;           /* zeroed unless it stands in for the plan and the recording */
    TestOrder order;
    Carrier carrier;
    bool stdout_to_stderr;
} LaunchRequest;

typedef struct {
    ChildEnd end;    /* of the first run that failed, with the time of all */
    char *directory; /* of the kept recording, or NULL */
    char *scratch;
    int64_t started_ns; /* by the file system's clock */
    size_t file_count;
    Schedule schedule; /* the request's, borrowed, with the amendments */
    Plan amendments;
    TestReports reports;
    const char *left_out; /* a test that the build asked for and the plan left out, or NULL */
    Carrier carrier;
    size_t tool_options_length; /* of JAVA_TOOL_OPTIONS, with the agent's flag */
    ClassArchiving archiving;   /* looked for if the command failed */
} Launch;

/* On failure `end.status` is the exit status to give. Release the launch either way. */
bool launch_run(Launch *launch, const LaunchRequest *request, Error *error);

/* Where the JVMs wrote their `file_count` files. */
const char *launch_output(const Launch *launch);

/* Fills in `reports`, which show the tests that ran outside the classes that the agent saw. */
void launch_read_reports(Launch *launch, const NameTable *seen_classes);

/* Whether tests were recorded, and none ran without the agent. */
bool launch_recorded_all(const Launch *launch, const Recording *recording);

/* Removes the temporary files, and the recording's directory if it stayed empty. */
void launch_release(Launch *launch);
