#include "report/launch/formats.h"

#include "model/run_order.h"
#include "report/launch/troubles.h"
#include "support/human.h"
#include "support/terminal.h"

#include <stdlib.h>

enum { NOTABLE_PART_OF_FULL = 10, NOTABLE_NS = 500000000 };

static bool reached_production_code(const Recording *recording) {
    for (uint32_t i = 0; i < recording->tests.count; i++)
        if (recording->tests.scopes[i].executions[0].used[USE_NODES].count > 0)
            return true;
    return false;
}

static void list_tests(const TestNames *list, const char *what) {
    list_names(list->names, list->count, what);
}

static void describe_rows(const Launch *launch, const Recording *recording) {
    if (launch->reports.seen_cases > recording->tests.count)
        notice("the build's reports count %s; here the rows and repeats of one method are one test",
               human_count(launch->reports.seen_cases).text);
}

static void suggest_next(const Launch *launch, const Recording *recording) {
    const char *directory = launch->directory;
    bool is_default = text_starts_with(text_of(directory), ".coppice/") && !recording->partial;
    const char *quote = strpbrk(directory, " \t\"$&()*;<>?[]\\`|#~{}!") && !is_default ? "'" : "";
    if (recording->time_only && !is_default)
        return;
    notice("next: coppice %s%s%s%s%s%s", recording->partial ? "show" : "reduce", is_default ? "" : " ", quote,
           is_default ? "" : directory, quote, recording->partial ? "" : " -o fast.plan");
}

static void describe_recording(const Launch *launch, const Recording *recording) {
    const char *order = recording_is_reversed(recording)                              ? ", in reversed order"
                        : jvm_is_reversed(&recording->jvms[recording->jvm_count - 1]) ? ", in both orders"
                                                                                      : "";
    notice("recorded %s (%s) from %s in %s%s", human_plural(recording->tests.count, "test").text,
           human_duration(recording_total_ns(recording)).text, human_plural(recording->jvm_count, "JVM").text,
           launch->directory, order);
    describe_rows(launch, recording);
    uint32_t failed = recording_count_failed(recording), incomplete = recording_count_incomplete(recording);
    TestNames order_dependent = recording_order_dependent_tests(recording);
    list_tests(&order_dependent, "failed in only one of the two orders");
    free(order_dependent.names);
    if (failed || incomplete)
        notice("%s failed and %s incomplete, which plans always keep; 'coppice show' has the details",
               human_count(failed).text, human_count(incomplete).text);
    if (!recording->time_only && !reached_production_code(recording))
        notice("no test reached production code; name its packages with --agent include=PREFIX");
}

void summarize_record(const Launch *launch, const Recording *recording) {
    if (recording->tests.count > 0)
        describe_recording(launch, recording);
    else
        notice("nothing was recorded");
    describe_unseen(launch, "they are not recorded");
    if (recording->tests.count == 0)
        explain_no_tests(launch);
    else if (launch->end.status != 0)
        notice("the command failed with status %d, so it may have stopped before the last test",
               launch->end.status);
    describe_obstacles(launch, recording->tests.count > 0);
    if (launch_recorded_all(launch, recording) && !launch->end.signal)
        suggest_next(launch, recording);
}

void announce_schedule(const Schedule *schedule) {
    Forecast forecast = forecast_schedule(schedule);
    Portion portion = schedule->portion;
    char shard[48] = "", time[2 * sizeof(Human) + 16] = "";
    if (portion.shard_count)
        snprintf(shard, sizeof shard, "shard %u/%u of ", portion.shard + 1, portion.shard_count);
    if (forecast.predicted_ns != PLAN_COST_UNKNOWN)
        snprintf(time, sizeof time, ", about %s of %s", human_duration(forecast.predicted_ns).text,
                 human_duration(forecast.full_ns).text);
    notice("%sthe %s has %s of %s%s", shard, portion.rest ? "plan's rest" : "plan",
           human_count(forecast.planned).text, human_plural(forecast.total, "test").text, time);
}

static void describe_order(const Recording *recording, const RunComparison *comparison) {
    list_tests(&comparison->misordered, "started out of the plan's order");
    if (comparison->misordered.count > 0 && recording->jvm_count > 1)
        notice("the build used %u JVMs; it decides the order of modules, and forks run side by side",
               recording->jvm_count);
    else if (comparison->misordered.count > 0)
        notice("a declared order, parallel tests, and a mix of engines or suites each overrule a plan");
    if (comparison->regrouped)
        notice("the plan alternates between classes, and a class's tests can only run together");
}

static void describe_overrun(const RunComparison *comparison) {
    int64_t overrun_ns = comparison->real_ns - comparison->forecast.predicted_ns;
    if (overrun_ns < comparison->forecast.full_ns / NOTABLE_PART_OF_FULL ||
        comparison->overdue_ns < NOTABLE_NS)
        return;
    notice("%s took %s longer than predicted; it may now pay for a first use that another test paid for",
           comparison->most_overdue, human_duration(comparison->overdue_ns).text);
}

static void describe_run(const Launch *launch, const Recording *recording, const RunComparison *comparison) {
    Forecast forecast = comparison->forecast;
    size_t as_planned = forecast.planned - comparison->missing.count;
    bool in_order = as_planned > 1 && comparison->misordered.count == 0 && !comparison->regrouped &&
                    !comparison->reversed;
    notice("ran %s: %s of the %s planned%s, and %s that the plan does not name",
           human_plural(comparison->ran.count, "test").text, human_count(as_planned).text,
           human_count(forecast.planned).text, in_order ? ", in order" : "",
           human_count(comparison->unknown.count).text);
    describe_rows(launch, recording);
    if (forecast.predicted_ns == PLAN_COST_UNKNOWN)
        notice("tests took %s, the whole command %s; the plan has no predicted times",
               human_duration(comparison->real_ns).text, human_duration(launch->end.elapsed_ns).text);
    else
        notice("tests took %s (predicted %s, full suite %s), the whole command %s",
               human_duration(comparison->real_ns).text, human_duration(forecast.predicted_ns).text,
               human_duration(forecast.full_ns).text, human_duration(launch->end.elapsed_ns).text);
    describe_overrun(comparison);
    list_tests(&comparison->missing, "did not run, though planned");
    list_tests(&comparison->unwanted,
               "ran against the plan, as a marker, a declared order or a runner demands");
    describe_order(recording, comparison);
    if (launch->directory)
        notice("recorded in %s, as a partial recording", launch->directory);
}

static void explain_empty_run(const Launch *launch, const Schedule *schedule,
                              const RunComparison *comparison) {
    if (comparison->forecast.planned == 0) {
        notice("no test ran, as planned: %s", schedule->portion.shard_count ? "this shard is empty"
                                              : schedule->portion.rest      ? "the plan skips nothing"
                                                                            : "the plan selects nothing");
        return;
    }
    notice("no test ran, though %s planned", human_count(comparison->forecast.planned).text);
    if (!launch->left_out) {
        explain_no_tests(launch);
        return;
    }
    notice("the plan left out every test that the command came to, such as %s; to run those, go without "
           "the plan or change its lines",
           launch->left_out);
    if (launch->end.status != 0)
        notice("the command failed with status %d, as a build may when its own filter finds no test",
               launch->end.status);
}

void summarize_run(const Launch *launch, const Recording *recording, const Schedule *schedule,
                   const RunComparison *comparison) {
    if (comparison->ran.count > 0)
        describe_run(launch, recording, comparison);
    describe_unseen(launch, "the plan did not apply to them");
    if (comparison->ran.count == 0 && launch->reports.unseen_count == 0)
        explain_empty_run(launch, schedule, comparison);
    if (launch->end.status != 0 || launch->reports.unseen_count > 0 || !run_did_its_part(comparison))
        describe_obstacles(launch, recording->tests.count > 0);
}
