#include "hotspots/redundant.h"

#include "explain/plan_coverage.h"
#include "model/metrics.h"
#include "support/memory.h"

#include <stdlib.h>

static HotspotList list_slow_tests(const Suite *suite) {
    int64_t sum_ns = 0;
    for (uint32_t i = 0; i < suite->test_count; i++)
        sum_ns += suite->tests[i].cost_ns;
    HotspotList slow = {0};
    for (uint32_t i = 0; i < suite->test_count; i++) {
        const SuiteTest *test = &suite->tests[i];
        if (test->cost_ns <= sum_ns / suite->test_count || test->keep != KEEP_NOT_FORCED ||
            suite_ordered_class(suite, i) != NO_CLASS)
            continue;
        Hotspot *hotspot = hotspot_add(&slow, test->name);
        hotspot->time_ns = test->cost_ns;
        hotspot->tests = id_set_of(&i, 1);
    }
    hotspot_list_finish(&slow, SIZE_MAX);
    return slow;
}

/* By requirement. The caller frees the counts. */
static uint32_t *count_holders(const Suite *suite) {
    uint32_t *holders = NEW_ARRAY(uint32_t, suite->requirement_count);
    for (uint32_t test = 0; test < suite->test_count; test++) {
        IdSet covers = suite_covers_with_setup(suite, test);
        for (uint32_t i = 0; i < covers.count; i++)
            holders[covers.ids[i]]++;
        id_set_release(&covers);
    }
    return holders;
}

static bool drop_if_covered(const Suite *suite, uint32_t test, uint32_t *holders) {
    IdSet covers = suite_covers_with_setup(suite, test);
    bool is_covered = true;
    for (uint32_t i = 0; i < covers.count && is_covered; i++)
        is_covered = holders[covers.ids[i]] > 1;
    for (uint32_t i = 0; i < covers.count && is_covered; i++)
        holders[covers.ids[i]]--;
    id_set_release(&covers);
    return is_covered;
}

static void name_stand_ins(HotspotList *list, const Suite *suite, const IdList *kept) {
    PlanCoverage coverage = plan_coverage_of(suite, kept->ids, (uint32_t)kept->count);
    for (Hotspot *hotspot = list->all; hotspot < list->all + list->count; hotspot++) {
        StandIns stand_ins = stand_ins_for(&coverage, hotspot->tests.ids[0]);
        for (size_t i = 0; i < stand_ins.tests.count; i++)
            id_list_push(&hotspot->stand_ins, stand_ins.tests.ids[i]);
        stand_ins_release(&stand_ins);
    }
    plan_coverage_release(&coverage);
}

HotspotList find_redundant_tests(const Suite *suite, size_t limit, int64_t *saved_ns) {
    HotspotList slow = list_slow_tests(suite), list = {0};
    uint32_t *holders = count_holders(suite);
    bool *dropped = NEW_ARRAY(bool, suite->test_count);
    for (const Hotspot *test = slow.all; test < slow.all + slow.count; test++) {
        if (!drop_if_covered(suite, test->tests.ids[0], holders))
            continue;
        dropped[test->tests.ids[0]] = true;
        Hotspot *hotspot = hotspot_add(&list, test->name);
        hotspot->time_ns = test->time_ns;
        hotspot->tests = id_set_copy(test->tests);
    }
    IdList kept = {0};
    for (uint32_t test = 0; test < suite->test_count; test++)
        if (!dropped[test])
            id_list_push(&kept, test);
    *saved_ns = suite_total_cost(suite) - selection_cost(suite, kept.ids, (uint32_t)kept.count);
    hotspot_list_finish(&list, limit);
    name_stand_ins(&list, suite, &kept);
    id_list_release(&kept);
    free(dropped);
    free(holders);
    hotspot_list_release(&slow);
    return list;
}
