#include "support/json.h"
#include "report/diff/formats.h"

#include <math.h>

static json_t *path_json(const CallTree *tree, uint32_t node) {
    IdList methods = {0};
    path_table_methods(&tree->contexts, node, &methods);
    json_t *frames = json_array();
    for (size_t i = 0; i < methods.count; i++)
        json_push(frames, json_text(tree->methods[methods.ids[i]].frame));
    id_list_release(&methods);
    return frames;
}

static json_t *frame_json(const Nights *nights, uint32_t method) {
    return json_text(nights_frame(nights, method));
}

static json_t *fork_json(const Nights *nights, const Fork *fork) {
    json_t *lost = json_array(), *gained = json_array();
    for (const Prong *branch = fork->branches; branch < fork->branches + fork->branch_count; branch++)
        json_push(branch->lost ? lost : gained,
                  json_pack("{so si so}", "callee", frame_json(nights, branch->callee), "paths",
                            (int)branch->paths, "example", path_json(&nights->tree, branch->example)));
    return json_pack("{so sb si si so so}", "frame", frame_json(nights, fork->branches->caller), "changed",
                     fork->changed, "paths_lost", (int)fork->lost, "paths_gained", (int)fork->gained, "lost",
                     lost, "gained", gained);
}

static json_t *forks_json(const Nights *nights, const Forks *forks) {
    json_t *list = json_array();
    for (uint32_t i = 0; i < forks->count; i++)
        json_push(list, fork_json(nights, &forks->forks[i]));
    return list;
}

static json_t *rounded_ms(double ms) {
    return json_figure(round(ms * 1e3) / 1e3);
}

static json_t *slowdowns_json(const Nights *nights, const Slowdowns *slowdowns) {
    json_t *list = json_array();
    for (size_t index = 0; index < slowdowns->count; index++) {
        const Slowdown *slowdown = &slowdowns->items[index];
        json_t *object = json_object(), *methods = json_array();
        for (size_t i = 0; i < slowdown->changed_methods.count; i++)
            json_push(methods, frame_json(nights, slowdown->changed_methods.ids[i]));
        json_put(object, "name", json_text(slowdown->key.name));
        json_put(object, "old_ms", rounded_ms(slowdown->old_ms));
        json_put(object, "new_ms", rounded_ms(slowdown->new_ms));
        json_put(object, "limit_ms", rounded_ms(slowdown->judgement.limit_ms));
        json_put(object, "changed_methods", methods);
        json_put(object, "path_changes", forks_json(nights, &slowdown->forks));
        json_push(list, object);
    }
    return list;
}

static json_t *uncovered_json(const Nights *nights, const Uncovered *uncovered) {
    json_t *list = json_array();
    for (uint32_t i = 0; i < uncovered->count; i++) {
        const UncoveredMethod *row = &uncovered->methods[i];
        json_push(list, json_pack("{so so so so}", "method", frame_json(nights, row->method), "caller",
                                  frame_json(nights, row->caller), "entry", frame_json(nights, row->entry),
                                  "test", json_text(row->test)));
    }
    return list;
}

static json_t *names_json(const Names *names) {
    json_t *list = json_array();
    for (size_t i = 0; i < names->count; i++)
        json_push(list, json_text(names->names[i]));
    return list;
}

static void put_outcomes(json_t *object, const Outcomes *outcomes) {
    static const char *const keys[TEST_CHANGE_COUNT] = {
        [NEWLY_FAILING] = "newly_failing", [NEWLY_FLAKY] = "newly_flaky",
        [STILL_FAILING] = "still_failing", [FIXED] = "fixed",
        [NEWLY_SKIPPED] = "newly_skipped", [ADDED] = "tests_added",
        [REMOVED] = "tests_removed"};
    for (int change = 0; change < TEST_CHANGE_COUNT; change++)
        json_put(object, keys[change], names_json(&outcomes->lists[change]));
}

static json_t *staleness_json(const Staleness *staleness) {
    json_t *object = json_object(), *needed = json_array();
    for (uint32_t i = 0; i < staleness->needed_count; i++) {
        const NeededTest *test = &staleness->needed[i];
        json_push(needed,
                  json_pack("{so si so ss}", "name", json_text(test->name), "missed", (int)test->missed,
                            "example", json_text(test->example), "rule", keep_reason_key(test->keep)));
    }
    json_put(object, "stale", json_boolean(staleness->needed_count > 0));
    json_put(object, "requirements", json_integer(staleness->requirement_count));
    json_put(object, "covered", json_integer(staleness->covered_count));
    json_put(object, "missed", json_integer(staleness->missed_count));
    json_put(object, "needed", needed);
    json_put(object, "tests_unnamed", json_integer(staleness->unnamed_count));
    json_put(object, "tests_vanished", json_integer(staleness->vanished_count));
    return object;
}

static json_t *requirement_names_json(const RequirementNames *list) {
    json_t *names = json_array();
    for (size_t i = 0; i < list->count; i++)
        json_push(names, json_text(list->names[i]));
    return names;
}

static json_t *requirement_change_json(Criterion criterion, const RequirementChange *change) {
    return json_pack("{ss so so sI sI}", "criterion", criterion_name(criterion).text, "lost",
                     requirement_names_json(&change->lost), "gained", requirement_names_json(&change->gained),
                     "unstable", (json_int_t)change->unstable_count, "edited",
                     (json_int_t)change->edited_count);
}

static void put_overview(json_t *object, const Diff *diff) {
    const Nights *nights = diff->nights;
    json_t *baseline = json_array(), *failed = json_array();
    for (uint32_t night = 0; night + 1 < nights->count; night++)
        json_push(baseline, json_text(nights->recordings[night].label));
    for (int check = 0; check < CHECK_COUNT; check++)
        if (check_fails(diff, (Check)check))
            json_push(failed, json_text(check_names[check]));
    json_put(object, "old", baseline);
    json_put(object, "new", json_text(nights_new(nights)->label));
    json_put(object, "failed_checks", failed);
    json_put(
        object, "same_code",
        json_boolean(nights->count > 1 && nights_same_code(nights, nights->count - 2, nights->count - 1)));
    json_put(object, "machine_factor", json_figure(diff->timing.machine_factor));
    json_put(object, "waited_share", json_figure(diff->timing.waited_share));
}

json_t *diff_json(const Diff *diff) {
    const Nights *nights = diff->nights;
    json_t *object = json_object();
    put_overview(object, diff);
    json_put(object, "slower", slowdowns_json(nights, &diff->timing.tests));
    json_put(object, "slower_classes", slowdowns_json(nights, &diff->timing.classes));
    json_put(object, "uncovered", uncovered_json(nights, &diff->uncovered));
    json_put(object, "methods_deleted", json_integer(diff->uncovered.deleted_count));
    json_put(object, "paths_lost", json_integer(diff->paths.lost.count));
    json_put(object, "paths_gained", json_integer(diff->paths.gained.count));
    json_put(object, "paths_unstable", json_integer(diff->paths.unstable.count));
    json_put(object, "path_changes", forks_json(nights, &diff->forks));
    json_put(object, "unstable_tests", names_json(&diff->paths.unstable_tests));
    if (diff->options.criterion)
        json_put(object, "requirements",
                 requirement_change_json(*diff->options.criterion, &diff->requirements));
    put_outcomes(object, &diff->outcomes);
    if (diff->options.plan)
        json_put(object, "plan", staleness_json(&diff->staleness));
    return object;
}
