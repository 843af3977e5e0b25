#include "launch/launch.h"

#include "base/clock.h"
#include "base/path.h"
#include "format/writer.h"
#include "launch/attach.h"
#include "launch/directories.h"
#include "launch/run_comparison.h"
#include "os/os.h"
#include "support/memory.h"
#include "support/output_file.h"

#include <dirent.h>
#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

enum { STATUS_NOT_LAUNCHED = 2, LEAST_SIGNAL_STATUS = 129 };

const char *launch_output(const Launch *launch) {
    return launch->directory ? launch->directory : launch->scratch;
}

static char *amendments_path(const char *scratch) {
    return format_string("%s/amendments", scratch);
}

/* The JVMs read a copy, since the plan may be a pipe, or be rewritten while the build runs. */
static bool add_plan(AgentOptions *options, const LaunchRequest *request, const char *scratch, Error *error) {
    char *directory = format_string("%s/plan", scratch);
    char *path = format_string("%s/%s", directory, path_last_name(text_of(request->plan_name)).chars);
    mkdir(directory, 0700);
    bool written = output_write(path, request->plan_text, error);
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

/* The init script finds the same three in the environment. */
static bool add_choosing(AgentOptions *options, Choosing choosing, Error *error) {
    static const char *const OWN[] = {"record", "order"};
    for (size_t i = 0; i < sizeof OWN / sizeof *OWN; i++)
        if (agent_options_have(options, OWN[i]))
            return error_set(error, "--agent cannot set '%s', which this command sets itself", OWN[i]);
    char *engine = os_executable_path();
    if (!engine)
        return error_set(error, "cannot find this program's path: %s", strerror(errno));
    const char *const given[][3] = {{"engine", "COPPICE_ENGINE", engine},
                                    {"baseline", "COPPICE_BASELINE", choosing.baseline},
                                    {"orders", "COPPICE_ORDERS", choosing.orders}};
    for (size_t i = 0; i < sizeof given / sizeof *given; i++) {
        agent_options_add(options, given[i][0], given[i][2]);
        if (setenv(given[i][1], given[i][2], 1) != 0)
            out_of_memory();
    }
    free(engine);
    return true;
}

static bool add_settings(AgentOptions *options, const LaunchRequest *request, const char *scratch,
                         Error *error) {
    bool added = !request->schedule || add_plan(options, request, scratch, error);
    for (const char *const *setting = request->settings; added && *setting; setting++)
        added = agent_options_add_setting(options, *setting, request->schedule || request->choosing.baseline,
                                          error);
    if (request->choosing.baseline)
        return added && add_choosing(options, request->choosing, error);
    if (added && request->order != ORDER_USUAL && agent_options_have(options, "order"))
        return error_set(error, "--agent cannot set 'order' beside --order");
    if (!request->keeps_recording && !agent_options_have(options, "record"))
        agent_options_add(options, "record", "time");
    return added;
}

static size_t variable_length(const char *name) {
    const char *value = getenv(name);
    return value ? strlen(value) : 0;
}

static bool run_attached(Launch *launch, const LaunchRequest *request, AgentOptions *options,
                         const char *output, Error *error) {
    Attachment attachment;
    ChildEnd end = {.status = STATUS_NOT_LAUNCHED};
    bool ran =
        attach_agent(&attachment, options,
                     (AttachPlaces){launch->scratch, output, launch->carrier, request->choosing.result},
                     error) &&
        child_run(request->command, request->stdout_to_stderr, &end, error);
    launch->tool_options_length = variable_length("JAVA_TOOL_OPTIONS");
    detach_agent(&attachment);
    int64_t elapsed_ns = launch->end.elapsed_ns + end.elapsed_ns;
    if (launch->end.status == 0 || end.signal)
        launch->end = end;
    launch->end.elapsed_ns = elapsed_ns;
    return ran;
}

static bool run_once(Launch *launch, const LaunchRequest *request, const AgentOptions *settings,
                     bool reversed, Error *error) {
    char *output = path_absolute(launch_output(launch)), id[40];
    if (!output)
        out_of_memory();
    snprintf(id, sizeof id, "%" PRIx64 "-%x", (uint64_t)clock_unix_ns(), (unsigned)getpid());
    AgentOptions options = {settings->text ? copy_string(settings->text) : NULL};
    if (!request->choosing.baseline)
        agent_options_add(&options, "out", output);
    agent_options_add(&options, "run", id);
    if (reversed)
        agent_options_add(&options, "order", "reversed");
    bool ran = run_attached(launch, request, &options, output, error);
    agent_options_release(&options);
    free(output);
    return ran;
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
static bool write_empty_recording(const char *directory, const char *plan_name, Error *error) {
    Buffer records = {0};
    write_file_header(&records);
    write_property(&records, "agent", COPPICE_VERSION);
    write_property(&records, "plan", plan_name);
    write_close(&records);
    if (records.failed)
        out_of_memory();
    char *path = format_string("%s/empty" RECORDING_SUFFIX, directory);
    bool written = output_write(path, buffer_as_text(&records), error);
    free(path);
    buffer_release(&records);
    return written;
}

/* Failing tests are no reason to leave out the second order; an interrupt or a build without tests is. */
static bool run_orders(Launch *launch, const LaunchRequest *request, const AgentOptions *settings,
                       Error *error) {
    launch->end.status = 0;
    /* Not the coarse clock: Linux 6.13 and later can stamp an older file ahead of that. */
    launch->started_ns = clock_unix_ns();
    if (!run_once(launch, request, settings, request->order == ORDER_REVERSED, error))
        return false;
    bool again = request->order == ORDER_BOTH && launch->end.status < LEAST_SIGNAL_STATUS &&
                 count_files(launch_output(launch)) > 0;
    return !again || run_once(launch, request, settings, true, error);
}

static void amend_schedule(Launch *launch, const Schedule *schedule) {
    char *path = amendments_path(launch->scratch);
    Error usually_none;
    launch->schedule = *schedule;
    if (plan_read(&launch->amendments, path, &usually_none)) {
        launch->schedule.amendments = &launch->amendments;
        launch->left_out = plan_note(&launch->amendments, "left-out", 0);
    }
    free(path);
}

bool launch_run(Launch *launch, const LaunchRequest *request, Error *error) {
    *launch = (Launch){.end.status = STATUS_NOT_LAUNCHED,
                       .carrier = request->carrier ? request->carrier : carrier_for(request->command)};
    AgentOptions settings = {0};
    bool ran = (launch->scratch = scratch_directory_make(error)) &&
               add_settings(&settings, request, launch->scratch, error) &&
               (!request->keeps_recording ||
                (launch->directory = recording_directory_make(request->directory, error))) &&
               run_orders(launch, request, &settings, error);
    agent_options_release(&settings);
    if (!ran)
        return false;
    if (request->schedule)
        amend_schedule(launch, request->schedule);
    if (launch->end.status != 0)
        launch->archiving = class_archiving_find(request->command);
    launch->file_count = count_files(launch_output(launch));
    bool is_empty_by_plan = launch->file_count == 0 && launch->directory && launch->end.status == 0 &&
                            request->schedule && forecast_schedule(&launch->schedule).planned == 0;
    return !is_empty_by_plan || write_empty_recording(launch->directory, request->plan_name, error);
}

void launch_read_reports(Launch *launch, const NameTable *seen_classes) {
    launch->reports = test_reports_read(".", launch->started_ns, seen_classes);
}

bool launch_recorded_all(const Launch *launch, const Recording *recording) {
    return launch->reports.unseen_count == 0 && recording->tests.count > 0;
}

void launch_release(Launch *launch) {
    if (launch->scratch)
        directory_remove(launch->scratch);
    if (launch->directory)
        rmdir(launch->directory);
    test_reports_release(&launch->reports);
    plan_release(&launch->amendments);
    free(launch->archiving.source);
    free(launch->scratch);
    free(launch->directory);
    *launch = (Launch){.end = launch->end};
}
