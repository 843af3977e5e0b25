#include "diff/diff.h"

#include "diff/causes.h"
#include "model/plans.h"
#include "model/run_order.h"

#include <stdlib.h>

const char *const check_names[CHECK_COUNT] = {
    [CHECK_SLOWER] = "slower", [CHECK_UNCOVERED] = "uncovered", [CHECK_FAILED] = "failed",
    [CHECK_PATHS] = "paths",   [CHECK_FLAKY] = "flaky",         [CHECK_STALE] = "stale",
};

static void compare_paths(Diff *diff) {
    const Nights *nights = diff->nights;
    Requirements requirements;
    requirements_init(&requirements, &nights->tree, (Criterion){.kind = CRITERION_PATH});
    diff->paths = coverage_change(nights, &requirements);
    requirements_release(&requirements);

    PathChange change = {.lost = diff->paths.lost,
                         .gained = diff->paths.gained,
                         .old_nodes = night_nodes(nights_old_with_paths(nights)),
                         .new_nodes = night_nodes(nights_new(nights)),
                         .changed_methods =
                             methods_changed(nights_bodies(nights, nights_old_with_paths(nights)),
                                             nights_bodies(nights, nights_new(nights)))};
    diff->forks = forks_of(&nights->tree, change);
    if (!nights->are_matrices)
        diff->uncovered = uncovered_methods(nights, change.old_nodes);
    find_causes(nights, change.changed_methods, &diff->timing);
    id_set_release(&change.changed_methods);
    id_set_release(&change.old_nodes);
    id_set_release(&change.new_nodes);
}

Diff compare_nights(const Nights *nights, DiffOptions options) {
    Diff diff = {.nights = nights, .options = options, .timing.machine_factor = 1};
    if (nights->count > 1) {
        diff.timing = compare_times(nights, options.thresholds);
        diff.outcomes = compare_outcomes(nights);
        diff.has_paths = nights_old_with_paths(nights) && !nights_new(nights)->time_only;
    }
    if (diff.has_paths)
        compare_paths(&diff);
    if (diff.has_paths && options.criterion)
        diff.requirements = compare_requirements(nights, *options.criterion);
    timing_drop_doubtful(&diff.timing);
    if (options.plan)
        diff.staleness = plan_staleness(
            nights, options.plan, options.criterion ? *options.criterion : plan_criterion(options.plan));
    return diff;
}

void diff_release(Diff *diff) {
    timing_release(&diff->timing);
    outcomes_release(&diff->outcomes);
    coverage_change_release(&diff->paths);
    forks_release(&diff->forks);
    free(diff->uncovered.methods);
    requirement_change_release(&diff->requirements);
    staleness_release(&diff->staleness);
    *diff = (Diff){0};
}

/* A plan is made for the usual order. */
static bool order_explains(const Nights *nights, Check check) {
    if (check == CHECK_STALE)
        return recording_is_reversed(nights_new(nights));
    return check != CHECK_FAILED && check != CHECK_FLAKY && nights_differ_in_order(nights);
}

bool check_fails(const Diff *diff, Check check) {
    const size_t findings[CHECK_COUNT] = {
        [CHECK_SLOWER] = diff->timing.tests.count + diff->timing.classes.count,
        [CHECK_UNCOVERED] = diff->uncovered.count,
        [CHECK_FAILED] = diff->outcomes.lists[NEWLY_FAILING].count,
        [CHECK_PATHS] = diff->paths.lost.count + diff->requirements.lost.count,
        [CHECK_FLAKY] = diff->outcomes.lists[NEWLY_FLAKY].count,
        [CHECK_STALE] = diff->staleness.needed_count,
    };
    return diff->options.fail_on[check] && findings[check] > 0 && !order_explains(diff->nights, check);
}

bool diff_fails(const Diff *diff) {
    for (int check = 0; check < CHECK_COUNT; check++)
        if (check_fails(diff, (Check)check))
            return true;
    return false;
}
