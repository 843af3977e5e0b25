#include "launch/launch.h"

#include "base/clock.h"
#include "format/writer.h"
#include "launch/attach.h"
#include "launch/directories.h"
#include "launch/run_comparison.h"
#include "support/memory.h"
#include "support/output_file.h"
#include "support/terminal.h"

#include <dirent.h>
#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

enum { STATUS_NOT_LAUNCHED = 2 };

const char *launch_output(const Launch *launch) {
    return launch->directory ? launch->directory : launch->scratch;
}

static bool write_file(const char *path, Text contents, Error *error) {
    OutputFile output;
    if (!output_open(&output, path, error))
        return false;
    fwrite(contents.chars, 1, contents.length, output.stream);
    return output_commit(&output, error);
}

static char *amendments_path(const char *scratch) {
    return format_string("%s/amendments", scratch);
}

/* The JVMs read a copy, since the plan may be a pipe, or be rewritten while the build runs. */
static bool add_plan(AgentOptions *options, const LaunchRequest *request, const char *scratch, Error *error) {
    char *directory = format_string("%s/plan", scratch);
    char *path = format_string("%s/%s", directory, basename(request->plan_name));
    mkdir(directory, 0700);
    bool written = write_file(path, request->plan_text, error);
    agent_options_add(options, "plan", path);
    free(path);
    free(directory);
    path = amendments_path(scratch);
    agent_options_add(options, "amendments", path);
    free(path);

    Portion portion = request->schedule->portion;
    char shard[32];
    snprintf(shard, sizeof shard, "%u/%u", portion.shard + 1, portion.shard_count);
    if (portion.shard_count)
        agent_options_add(options, "shard", shard);
    if (portion.rest)
        agent_options_add(options, "rest", "on");
    return written;
}

static bool add_output(AgentOptions *options, Launch *launch, const LaunchRequest *request, Error *error) {
    if (request->keeps_recording &&
        !(launch->directory = recording_directory_make(request->directory, error)))
        return false;
    char *absolute = realpath(launch_output(launch), NULL);
    if (!absolute)
        return error_set(error, "cannot record into %s: %s", launch_output(launch), strerror(errno));
    agent_options_add(options, "out", absolute);
    free(absolute);
    char id[40];
    snprintf(id, sizeof id, "%" PRIx64 "-%x", (uint64_t)clock_unix_ns(), (unsigned)getpid());
    agent_options_add(options, "run", id);
    if (!request->keeps_recording && !agent_options_have(options, "record"))
        agent_options_add(options, "record", "time");
    return true;
}

static bool prepare(Launch *launch, const LaunchRequest *request, Error *error) {
    if (!(launch->scratch = scratch_directory_make(error)))
        return false;
    AgentOptions options = {0};
    bool ready = !request->schedule || add_plan(&options, request, launch->scratch, error);
    for (const char *const *setting = request->settings; ready && *setting; setting++)
        ready = agent_options_add_setting(&options, *setting, request->schedule != NULL, error);
    ready = ready && add_output(&options, launch, request, error) &&
            attach_agent(&options, launch->scratch, error);
    agent_options_release(&options);
    return ready;
}

static size_t count_files(const char *path) {
    DIR *directory = opendir(path);
    if (!directory)
        return 0;
    size_t count = 0;
    for (struct dirent *entry; (entry = readdir(directory));)
        count += text_ends_with(text_of(entry->d_name), RECORDING_SUFFIX);
    closedir(directory);
    return count;
}

/* An empty shard still leaves a recording, so that the job that gathers the shards finds them all. */
static void write_empty_recording(const char *directory, const char *plan_name) {
    Buffer records = {0};
    write_file_header(&records);
    write_property(&records, "agent", COPPICE_VERSION);
    write_property(&records, "plan", plan_name);
    write_close(&records);
    if (records.failed)
        out_of_memory();
    char *path = format_string("%s/empty" RECORDING_SUFFIX, directory);
    Error error;
    if (!write_file(path, buffer_as_text(&records), &error))
        notice("%s", error.message);
    free(path);
    buffer_release(&records);
}

static void amend_schedule(Launch *launch, const Schedule *schedule) {
    char *path = amendments_path(launch->scratch);
    Error usually_none;
    launch->schedule = *schedule;
    if (plan_read(&launch->amendments, path, &usually_none))
        launch->schedule.amendments = &launch->amendments;
    free(path);
}

bool launch_run(Launch *launch, const LaunchRequest *request, Error *error) {
    *launch = (Launch){.end.status = STATUS_NOT_LAUNCHED};
    if (!prepare(launch, request, error))
        return false;
    /* Not the coarse clock: Linux 6.13 and later can stamp an older file ahead of that. */
    launch->started_ns = clock_unix_ns();
    if (!child_run(request->command, request->stdout_to_stderr, &launch->end, error))
        return false;
    if (request->schedule)
        amend_schedule(launch, request->schedule);
    launch->file_count = count_files(launch_output(launch));
    if (launch->file_count == 0 && launch->directory && launch->end.status == 0 && request->schedule &&
        forecast_schedule(&launch->schedule).planned == 0)
        write_empty_recording(launch->directory, request->plan_name);
    return true;
}

void launch_find_unseen(Launch *launch, const Recording *recording) {
    NameTable classes = {0};
    for (uint32_t i = 0; i < recording->classes.count; i++)
        name_table_add(&classes, text_of(recording->classes.scopes[i].name));
    for (uint32_t i = 0; i < recording->tests.count; i++) {
        const char *test = recording->tests.scopes[i].name;
        name_table_add(&classes, (Text){test, strcspn(test, "#")});
    }
    launch->unseen_count = test_reports_unseen(".", launch->started_ns, &classes, &launch->unseen);
    name_table_release(&classes);
}

void launch_release(Launch *launch) {
    if (launch->scratch)
        scratch_directory_remove(launch->scratch);
    if (launch->directory)
        rmdir(launch->directory);
    unseen_reports_free(launch->unseen, launch->unseen_count);
    plan_release(&launch->amendments);
    free(launch->scratch);
    free(launch->directory);
    *launch = (Launch){.end = launch->end};
}
