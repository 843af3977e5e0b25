#include "launch/summary.h"

#include "support/human.h"
#include "support/json.h"
#include "support/terminal.h"

enum { MOST_NAMES_SHOWN = 3, NOTABLE_PART_OF_FULL = 10, NOTABLE_NS = 500000000 };

static uint32_t count_outcome(const Recording *recording, Outcome outcome) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < recording->tests.count; i++)
        count += recording->tests.scopes[i].outcome == outcome;
    return count;
}

static uint32_t count_incomplete(const Recording *recording) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < recording->tests.count; i++)
        count += (recording->tests.scopes[i].flags & SCOPE_INCOMPLETE) != 0;
    return count;
}

static bool reached_production_code(const Recording *recording) {
    for (uint32_t i = 0; i < recording->tests.count; i++)
        if (recording->tests.scopes[i].executions[0].used[USE_NODES].count > 0)
            return true;
    return false;
}

static bool check_all_seen(const Launch *launch, const char *consequence) {
    for (const UnseenReports *reports = launch->unseen; reports < launch->unseen + launch->unseen_count;
         reports++)
        notice("module '%s' ran %s without the agent (see %s), so %s", reports->module,
               human_plural(reports->tests, "test").text, reports->directory, consequence);
    if (launch->unseen_count > 0)
        notice("the agent travels in JAVA_TOOL_OPTIONS: look for a build setting, a script or a container "
               "that replaces it, and for the agent's own messages above");
    return launch->unseen_count == 0;
}

static void explain_no_tests(const Launch *launch) {
    if (launch->end.status != 0)
        notice("the command failed with status %d before any test was seen", launch->end.status);
    else if (launch->unseen_count == 0)
        notice("the command started no JUnit or TestNG test that the agent could see: are the tests skipped "
               "or filtered out, or do they run in a container or without JAVA_TOOL_OPTIONS?");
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
    notice("recorded %s (%s) from %s in %s", human_plural(recording->tests.count, "test").text,
           human_duration(recording_total_ns(recording)).text, human_plural(recording->jvm_count, "JVM").text,
           launch->directory);
    uint32_t failed = count_outcome(recording, OUTCOME_FAILED), incomplete = count_incomplete(recording);
    if (failed || incomplete)
        notice("%s failed and %s incomplete, which plans always keep; 'coppice show' has the details",
               human_count(failed).text, human_count(incomplete).text);
    if (!recording->time_only && !reached_production_code(recording))
        notice("no test reached production code; name its packages with --agent include=PREFIX");
}

bool summarize_record(const Launch *launch, const Recording *recording) {
    if (recording->tests.count > 0)
        describe_recording(launch, recording);
    else
        notice("nothing was recorded");
    bool whole = check_all_seen(launch, "they are not recorded");
    if (recording->tests.count == 0)
        explain_no_tests(launch);
    else if (launch->end.status != 0)
        notice("the command failed with status %d, so it may have stopped before the last test",
               launch->end.status);
    if (whole && recording->tests.count > 0 && !launch->end.signal)
        suggest_next(launch, recording);
    return whole && recording->tests.count > 0;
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

static void list_names(const TestNames *list, const char *what) {
    if (list->count == 0)
        return;
    notice("%s %s:", human_plural(list->count, "test").text, what);
    for (size_t i = 0; i < list->count && i < MOST_NAMES_SHOWN; i++)
        notice("    %s", list->names[i]);
    if (list->count > MOST_NAMES_SHOWN)
        notice("    and %s more, which --json lists", human_count(list->count - MOST_NAMES_SHOWN).text);
}

static void describe_order(const Recording *recording, const RunComparison *comparison) {
    list_names(&comparison->misordered, "started out of the plan's order");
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
    bool in_order = as_planned > 1 && comparison->misordered.count == 0 && !comparison->regrouped;
    notice("ran %s: %s of the %s planned%s, and %s that the plan does not name",
           human_plural(comparison->ran.count, "test").text, human_count(as_planned).text,
           human_count(forecast.planned).text, in_order ? ", in order" : "",
           human_count(comparison->unknown.count).text);
    if (forecast.predicted_ns == PLAN_COST_UNKNOWN)
        notice("tests took %s, the whole command %s; the plan has no predicted times",
               human_duration(comparison->real_ns).text, human_duration(launch->end.elapsed_ns).text);
    else
        notice("tests took %s (predicted %s, full suite %s), the whole command %s",
               human_duration(comparison->real_ns).text, human_duration(forecast.predicted_ns).text,
               human_duration(forecast.full_ns).text, human_duration(launch->end.elapsed_ns).text);
    describe_overrun(comparison);
    list_names(&comparison->missing, "did not run, though planned");
    list_names(&comparison->unwanted,
               "ran against the plan, as a marker, a declared order or a runner demands");
    describe_order(recording, comparison);
    if (launch->directory)
        notice("recorded in %s, as a partial recording", launch->directory);
}

bool summarize_run(const Launch *launch, const Recording *recording, const Schedule *schedule,
                   const RunComparison *comparison) {
    if (comparison->ran.count > 0)
        describe_run(launch, recording, comparison);
    bool all_seen = check_all_seen(launch, "the plan did not apply to them");
    if (comparison->ran.count > 0 || !all_seen)
        return all_seen;
    if (comparison->forecast.planned == 0) {
        notice("no test ran, as planned: %s", schedule->portion.shard_count ? "this shard is empty"
                                              : schedule->portion.rest      ? "the plan skips nothing"
                                                                            : "the plan selects nothing");
        return true;
    }
    notice("no test ran, though %s planned", human_count(comparison->forecast.planned).text);
    explain_no_tests(launch);
    return false;
}

static json_t *launch_json(const Launch *launch, const Recording *recording) {
    json_t *result = json_object(), *unseen = json_array();
    json_put(result, "status", json_integer(launch->end.status));
    json_put(result, "recording", json_text(recording->tests.count ? launch->directory : NULL));
    json_put(result, "jvms", json_integer(recording->jvm_count));
    json_put(result, "failed", json_integer(count_outcome(recording, OUTCOME_FAILED)));
    json_put(result, "cost_ms", json_ms(recording_total_ns(recording)));
    json_put(result, "elapsed_ms", json_ms(launch->end.elapsed_ns));
    for (size_t i = 0; i < launch->unseen_count; i++)
        json_push(unseen, json_text(launch->unseen[i].module));
    json_put(result, "unseen_modules", unseen);
    return result;
}

json_t *record_json(const Launch *launch, const Recording *recording) {
    json_t *result = launch_json(launch, recording);
    json_put(result, "total_tests", json_integer(recording->tests.count));
    json_put(result, "incomplete", json_integer(count_incomplete(recording)));
    return result;
}

static json_t *names_json(const TestNames *list) {
    json_t *names = json_array();
    for (size_t i = 0; i < list->count; i++)
        json_push(names, json_text(list->names[i]));
    return names;
}

static json_t *time_json(int64_t ns) {
    return ns == PLAN_COST_UNKNOWN ? json_null() : json_ms(ns);
}

json_t *run_json(const Launch *launch, const Recording *recording, const RunComparison *comparison) {
    json_t *result = launch_json(launch, recording);
    json_put(result, "predicted_ms", time_json(comparison->forecast.predicted_ns));
    json_put(result, "total_cost_ms", time_json(comparison->forecast.full_ns));
    json_put(result, "planned", json_integer(comparison->forecast.planned));
    json_put(result, "total_tests", json_integer(comparison->forecast.total));
    json_put(result, "tests", names_json(&comparison->ran));
    json_put(result, "unknown", names_json(&comparison->unknown));
    json_put(result, "missing", names_json(&comparison->missing));
    json_put(result, "unwanted", names_json(&comparison->unwanted));
    json_put(result, "misordered", names_json(&comparison->misordered));
    json_put(result, "regrouped", json_boolean(comparison->regrouped));
    return result;
}
