#include "model/metrics.h"
#include "report/page/page.h"
#include "support/json.h"
#include "support/memory.h"

#include <stdlib.h>

/* A curve has a point for each such part of its width or its height, which is finer than pixels. */
enum { CURVE_RESOLUTION = 1000 };

static void push_point(json_t *curve, const Playback *playback) {
    json_push(curve, json_pack("[oi]", json_ms(playback->elapsed_ns), (int)playback->covered_count));
}

/* Runs the tests as JUnit would group them. */
static json_t *run_json(const Suite *suite, const uint32_t *listed, uint32_t count) {
    uint32_t *tests = NEW_ARRAY(uint32_t, count);
    memcpy(tests, listed, count * sizeof *tests);
    order_regroup(suite, tests, count);
    int64_t time_step = suite_total_cost(suite) / CURVE_RESOLUTION, ns_to_90 = -1;
    Playback playback = playback_start(suite), drawn = playback;
    json_t *curve = json_array();
    push_point(curve, &playback);
    for (uint32_t i = 0; i < count; i++) {
        playback_run(&playback, tests[i]);
        if (ns_to_90 < 0 && playback.covered_count >= 0.9 * suite->requirement_count)
            ns_to_90 = playback.elapsed_ns;
        if (i + 1 == count || playback.elapsed_ns - drawn.elapsed_ns > time_step ||
            playback.covered_count - drawn.covered_count > suite->requirement_count / CURVE_RESOLUTION) {
            push_point(curve, &playback);
            drawn = playback;
        }
    }
    json_t *run = json_pack("{si so si so so}", "tests", (int)count, "ms", json_ms(playback.elapsed_ns),
                            "covered", (int)playback.covered_count, "ms_to_90",
                            ns_to_90 < 0 ? json_null() : json_ms(ns_to_90), "curve", curve);
    playback_release(&playback);
    free(tests);
    return run;
}

static uint32_t count_paths(const Recording *night) {
    Requirements requirements;
    requirements_init(&requirements, night->tree, (Criterion){.kind = CRITERION_PATH});
    bool *seen = NEW_ARRAY(bool, night->tree->contexts.count);
    uint32_t count = 0;
    for (uint32_t scope = 0; scope < scope_count(night); scope++) {
        IdSet paths = requirements_ever(&requirements, scope_at(night, scope));
        for (uint32_t i = 0; i < paths.count; i++) {
            count += !seen[paths.ids[i]];
            seen[paths.ids[i]] = true;
        }
        id_set_release(&paths);
    }
    free(seen);
    requirements_release(&requirements);
    return count;
}

static json_t *night_json(const Recording *night) {
    uint32_t troubled = 0;
    for (uint32_t i = 0; i < night->tests.count; i++)
        troubled += night->tests.scopes[i].outcome == OUTCOME_FAILED || night->tests.scopes[i].flaky;
    json_t *object = json_object();
    json_put(object, "name", json_text(night->label));
    json_put(object, "started_ms", json_integer(night->start_unix_ns / 1000000));
    json_put(object, "ms", json_ms(night_cost_ns(night)));
    json_put(object, "tests", json_integer(night->tests.count));
    json_put(object, "paths", night->time_only ? json_null() : json_integer(count_paths(night)));
    json_put(object, "troubled", json_integer(troubled));
    return object;
}

static bool plan_needs(const Page *page, const char *work) {
    const Suite *suite = page->suite;
    for (uint32_t shared = 0; shared < suite->shared_count; shared++)
        for (uint32_t i = 0; i < page->test_count && strcmp(suite->shared[shared].name, work) == 0; i++)
            if (id_set_has(suite->tests[page->tests[i]].needs, shared))
                return true;
    return false;
}

static json_t *setup_json(const Scope *scope, bool runs) {
    return json_pack("{so so sb}", "name", json_text(scope->name), "ms", json_ms(scope->cost_ns), "runs",
                     runs);
}

/* The scopes after the tests, in the order of scope_at. */
static json_t *setups_json(const Page *page) {
    const Recording *night = nights_new(page->nights);
    bool *runs = NEW_ARRAY(bool, night->classes.count);
    for (uint32_t i = 0; i < page->test_count; i++)
        for (uint32_t class = night->tests.scopes[page->tests[i]].parent; class != NO_SCOPE && !runs[class];
             class = night->classes.scopes[class].parent)
            runs[class] = true;
    json_t *list = json_array();
    for (uint32_t i = 0; i < night->classes.count; i++)
        json_push(list, setup_json(&night->classes.scopes[i], runs[i]));
    for (uint32_t i = 0; i < night->once.count; i++)
        json_push(list, setup_json(&night->once.scopes[i], plan_needs(page, night->once.scopes[i].name)));
    free(runs);
    return list;
}

static json_t *changes_json(const Diff *diff, size_t limit) {
    if (!diff)
        return json_null();
    Outline outline = diff_outline(diff, limit);
    json_t *changes = json_pack("{sb so}", "failed", diff_fails(diff), "outline", outline_json(&outline));
    outline_release(&outline);
    json_put(changes, "slower_tests", json_integer((json_int_t)diff->timing.tests.count));
    json_put(changes, "slower_classes", json_integer((json_int_t)diff->timing.classes.count));
    json_put(changes, "ratio", json_figure(diff->options.thresholds.ratio));
    json_put(changes, "least_ms", json_figure(diff->options.thresholds.least_ms));
    json_put(changes, "deviations", json_figure(diff->options.thresholds.deviations));
    return changes;
}

static json_t *criteria_json(const Input *input) {
    json_t *names = json_array();
    for (CriterionKind kind = 0; kind < CRITERION_KIND_COUNT && !input->is_matrix; kind++)
        if (criterion_has(input->requirements.criterion, kind))
            json_push(names, json_text(criterion_names[kind]));
    return names;
}

json_t *page_data(const Page *page) {
    const Nights *nights = page->nights;
    uint32_t *original = order_original(page->suite);
    json_t *suite = run_json(page->suite, original, page->suite->test_count);
    json_t *plan = run_json(page->suite, page->tests, page->test_count);
    free(original);
    json_put(suite, "requirements", json_integer(page->suite->requirement_count));
    json_put(plan, "name", json_text(page->plan_path));
    json_put(plan, "for_faults", json_boolean(page->plan && plan_note(page->plan, "for", 0)));

    json_t *history = json_array();
    for (uint32_t night = 0; night < nights->count; night++)
        json_push(history, night_json(&nights->recordings[night]));

    json_t *data = json_object();
    json_put(data, "noun", json_text(input_requirement_noun(page->input)));
    json_put(data, "criteria", criteria_json(page->input));
    json_put(data, "depth", json_integer(page->input->requirements.criterion.depth));
    json_put(data, "branches", page_lost_branches(page));
    json_put(data, "faults", page_lost_faults(page));
    json_put(data, "suite", suite);
    json_put(data, "plan", plan);
    json_put(data, "nights", history);
    json_put(data, "changes", changes_json(page->diff, page->limit));
    json_put(data, "hotspots", page_hotspots(page));
    json_put(data, "tests", page_test_rows(page));
    json_put(data, "setups", setups_json(page));
    return data;
}
