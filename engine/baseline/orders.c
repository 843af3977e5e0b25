#include "baseline/orders.h"

#include "base/clock.h"
#include "import/recording_paths.h"
#include "support/json.h"
#include "support/memory.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>

#define ORDERS_FILE "%s/orders.json"
#define VERDICT_SUFFIX ".verdict"

static json_t *patterns_json(Patterns patterns) {
    json_t *array = json_array();
    for (size_t i = 0; i < patterns.count; i++)
        json_push(array, json_text(patterns.all[i]));
    return array;
}

static Patterns patterns_of(const json_t *array) {
    const char **all = NEW_ARRAY(const char *, json_array_size(array));
    for (size_t i = 0; i < json_array_size(array); i++)
        all[i] = json_string_value(json_array_get(array, i));
    return (Patterns){all, json_array_size(array)};
}

#define SHAPE "[b, b, b, b, b, f, o, o]"

bool orders_write(const Orders *orders, Error *error) {
    json_t *json = json_pack(SHAPE, orders->all, orders->coverage, orders->is_last_pass, orders->has_budget,
                             orders->budget_is_share, orders->budget, patterns_json(orders->keep),
                             patterns_json(orders->ignored));
    char *path = format_string(ORDERS_FILE, orders->directory);
    bool written =
        json_dump_file(json, path, 0) == 0 || error_set(error, "cannot write %s: %s", path, strerror(errno));
    free(path);
    json_decref(json);
    return written;
}

bool orders_read(Orders *orders, const char *directory, Error *error) {
    char *path = format_string(ORDERS_FILE, directory);
    json_error_t problem;
    *orders = (Orders){.directory = directory, .source = json_load_file(path, 0, &problem)};
    free(path);
    int all, coverage, is_last_pass, has_budget, is_share;
    json_t *keep, *ignored;
    if (!orders->source || json_unpack_ex(orders->source, &problem, 0, SHAPE, &all, &coverage, &is_last_pass,
                                          &has_budget, &is_share, &orders->budget, &keep, &ignored) != 0)
        return error_set(error, "%s", problem.text);
    orders->all = all;
    orders->coverage = coverage;
    orders->is_last_pass = is_last_pass;
    orders->has_budget = has_budget;
    orders->budget_is_share = is_share;
    orders->keep = patterns_of(keep);
    orders->ignored = patterns_of(ignored);
    return true;
}

void orders_release(Orders *orders) {
    free((void *)orders->keep.all);
    free((void *)orders->ignored.all);
    json_decref(orders->source);
    *orders = (Orders){0};
}

char *verdict_path(const Orders *orders, const char *id) {
    return format_string("%s/%016" PRIx64 "-%s" VERDICT_SUFFIX, orders->directory, (uint64_t)clock_unix_ns(),
                         id);
}

Verdicts verdicts_read(const Orders *orders) {
    PathList files = {0};
    Error ignored;
    directory_list(orders->directory, &files, &ignored);
    Verdicts verdicts = {.all = NEW_ARRAY(Plan, files.count)};
    for (size_t i = 0; i < files.count; i++)
        verdicts.count += text_ends_with(text_of(files.paths[i]), VERDICT_SUFFIX) &&
                          plan_read(&verdicts.all[verdicts.count], files.paths[i], &ignored);
    path_list_release(&files);
    return verdicts;
}

void verdicts_release(Verdicts *verdicts) {
    for (size_t i = 0; i < verdicts->count; i++)
        plan_release(&verdicts->all[i]);
    free(verdicts->all);
    *verdicts = (Verdicts){0};
}

int64_t verdict_number(const Plan *verdict, const char *key) {
    const char *value = plan_note(verdict, key, 0);
    return value ? strtoll(value, NULL, 10) : 0;
}
