#include "diff/stale_plan.h"

#include "model/former_names.h"
#include "model/metrics.h"
#include "model/plans.h"
#include "support/memory.h"

#include <stdlib.h>

/* One night's suite after the plan's tests have run. */
typedef struct {
    RecordedSuite recorded;
    Playback playback;
} PlannedNight;

static void play(PlannedNight *planned, const Recording *night, const Plan *plan, Criterion criterion) {
    recorded_suite_init(&planned->recorded, night, criterion);
    planned->playback = playback_start(&planned->recorded.suite);
    uint32_t count, *tests = plan_tests_to_run(plan, &planned->recorded.suite, &count);
    for (uint32_t i = 0; i < count; i++)
        playback_run(&planned->playback, tests[i]);
    free(tests);
}

static void planned_night_release(PlannedNight *planned) {
    playback_release(&planned->playback);
    recorded_suite_release(&planned->recorded);
}

static char *name_of(const PlannedNight *planned, uint32_t requirement) {
    return requirement_name(&planned->recorded.requirements, planned->recorded.keys[requirement]);
}

/* Unmarks in `missed` each requirement that the other night also missed, or else each that it did not. */
static void forgive(bool *missed, const PlannedNight *judged, const Recording *other_night, const Plan *plan,
                    bool if_missed_there) {
    PlannedNight other;
    play(&other, other_night, plan, judged->recorded.requirements.criterion);
    IdList keys = {0};
    for (uint32_t requirement = 0; requirement < other.recorded.suite.requirement_count; requirement++)
        if (!other.playback.covered[requirement])
            id_list_push(&keys, other.recorded.keys[requirement]);
    IdSet missed_there = {keys.ids, (uint32_t)keys.count};
    for (uint32_t requirement = 0; requirement < judged->recorded.suite.requirement_count; requirement++)
        if (id_set_has(missed_there, judged->recorded.keys[requirement]) == if_missed_there)
            missed[requirement] = false;
    id_list_release(&keys);
    planned_night_release(&other);
}

static bool *find_missed(const Nights *nights, uint32_t night, const PlannedNight *judged, const Plan *plan) {
    uint32_t count = judged->recorded.suite.requirement_count;
    bool *missed = NEW_ARRAY(bool, count);
    if (judged->playback.covered_count == count)
        return missed;
    for (uint32_t requirement = 0; requirement < count; requirement++)
        missed[requirement] = !judged->playback.covered[requirement];
    bool needs_branches = criterion_has(judged->recorded.requirements.criterion, CRITERION_BRANCH);
    bool never_covered_all = plan_note(plan, "budget", 0) != NULL, has_reference = false;
    for (uint32_t earlier = night; earlier-- > 0;) {
        const Recording *other = &nights->recordings[earlier];
        if (other->time_only || (needs_branches && !recording_has_branches(other)))
            continue;
        if (never_covered_all && !has_reference)
            forgive(missed, judged, other, plan, true);
        if (nights_same_code(nights, earlier, night))
            forgive(missed, judged, other, plan, false);
        has_reference = true;
    }
    return missed;
}

static void count_missed(NeededTest *needed, const PlannedNight *judged, IdSet covers, const bool *missed) {
    for (uint32_t i = 0; i < covers.count; i++)
        if (missed[covers.ids[i]] && needed->missed++ == 0)
            needed->example = name_of(judged, covers.ids[i]);
}

/* A class's set-up is credited to the first of its tests. */
static NeededTest weigh_skipped_test(const PlannedNight *judged, uint32_t test, const bool *missed,
                                     bool *class_seen) {
    const Suite *suite = &judged->recorded.suite;
    NeededTest needed = {.keep = suite->tests[test].keep};
    count_missed(&needed, judged, suite->tests[test].covers, missed);
    for (uint32_t index = suite->tests[test].class_index; index != NO_CLASS && !class_seen[index];
         index = suite->classes[index].parent) {
        class_seen[index] = true;
        count_missed(&needed, judged, suite->classes[index].covers, missed);
    }
    return needed;
}

static int compare_needed(const void *left, const void *right) {
    const NeededTest *a = left, *b = right;
    return a->missed != b->missed ? (a->missed > b->missed ? -1 : 1) : strcmp(a->name, b->name);
}

static void find_needed(Staleness *staleness, const Nights *nights, const Recording *night,
                        const PlannedNight *judged, const Plan *plan, const bool *missed) {
    const Suite *suite = &judged->recorded.suite;
    bool *class_seen = NEW_ARRAY(bool, suite->class_count);
    staleness->needed = NEW_ARRAY(NeededTest, suite->test_count);
    for (uint32_t test = 0; test < suite->test_count; test++) {
        const PlanEntry *entry = plan_entry_of_test(plan, &suite->tests[test]);
        staleness->unnamed_count += !entry;
        if (!entry || entry->run)
            continue;
        NeededTest needed = weigh_skipped_test(judged, test, missed, class_seen);
        needed.name = night->tests.scopes[test].name;
        if (nights->are_matrices)
            needed.keep = KEEP_NOT_FORCED;
        if (needed.missed > 0 || needed.keep != KEEP_NOT_FORCED)
            staleness->needed[staleness->needed_count++] = needed;
    }
    qsort(staleness->needed, staleness->needed_count, sizeof(NeededTest), compare_needed);
    staleness->vanished_count = plan->tests.count - (suite->test_count - staleness->unnamed_count);
    free(class_seen);
}

Staleness plan_staleness(const Nights *nights, const Plan *plan, Criterion criterion) {
    const Recording *night = nights_new(nights);
    if ((night->time_only || nights_new_is_under_plan(nights)) && nights_old_with_paths(nights))
        night = nights_old_with_paths(nights);
    if (!recording_has_branches(night))
        criterion = criterion_without_branches(criterion);
    PlannedNight judged;
    play(&judged, night, plan, criterion);
    Staleness staleness = {.noun = nights->are_matrices ? "requirement" : criterion_noun(criterion),
                           .requirement_count = judged.recorded.suite.requirement_count,
                           .covered_count = judged.playback.covered_count};
    bool *missed = find_missed(nights, (uint32_t)(night - nights->recordings), &judged, plan);
    for (uint32_t requirement = 0; requirement < staleness.requirement_count; requirement++)
        staleness.missed_count += missed[requirement];
    find_needed(&staleness, nights, night, &judged, plan, missed);
    free(missed);
    planned_night_release(&judged);
    return staleness;
}

void staleness_release(Staleness *staleness) {
    for (uint32_t i = 0; i < staleness->needed_count; i++)
        free(staleness->needed[i].example);
    free(staleness->needed);
    *staleness = (Staleness){0};
}
