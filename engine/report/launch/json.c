#include "support/json.h"
#include "model/shared_costs.h"
#include "report/cost_json.h"
#include "report/launch/formats.h"
#include "report/launch/troubles.h"

#include <stdlib.h>

static json_t *names_json(const TestNames *list) {
    json_t *names = json_array();
    for (size_t i = 0; i < list->count; i++)
        json_push(names, json_text(list->names[i]));
    return names;
}

static json_t *launch_json(const Launch *launch, const Recording *recording) {
    json_t *result = json_object();
    json_put(result, "status", json_integer(launch->end.status));
    json_put(result, "recording", json_text(recording->tests.count ? launch->directory : NULL));
    json_put(result, "jvms", json_integer(recording->jvm_count));
    json_put(result, "failed", json_integer(recording_count_failed(recording)));
    put_cost(result, recording_total_ns(recording), recording_shared_cost(recording));
    json_put(result, "elapsed_ms", json_ms(launch->end.elapsed_ns));
    json_put(result, "unseen_modules", unseen_modules_json(launch));
    return result;
}

json_t *record_json(const Launch *launch, const Recording *recording) {
    json_t *result = launch_json(launch, recording);
    json_put(result, "total_tests", json_integer(recording->tests.count));
    json_put(result, "incomplete", json_integer(recording_count_incomplete(recording)));
    TestNames order_dependent = recording_order_dependent_tests(recording);
    json_put(result, "order_dependent", names_json(&order_dependent));
    free(order_dependent.names);
    return result;
}

static json_t *time_json(int64_t ns, int64_t left_out_ns) {
    return ns == PLAN_COST_UNKNOWN ? json_null() : json_ms(ns - left_out_ns);
}

json_t *run_json(const Launch *launch, const Recording *recording, const RunComparison *comparison) {
    json_t *result = launch_json(launch, recording);
    Forecast forecast = comparison->forecast;
    json_put(result, "predicted_ms", time_json(forecast.predicted_ns, forecast.predicted_shared_ns));
    json_put(result, "predicted_time_ms", time_json(forecast.predicted_ns, 0));
    json_put(result, "total_cost_ms", time_json(forecast.full_ns, forecast.full_shared_ns));
    json_put(result, "total_time_ms", time_json(forecast.full_ns, 0));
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
