#include "explain/plan_coverage.h"

#include "os/os.h"
#include "support/memory.h"

#include <stdlib.h>

/* Bounds the work for a requirement that thousands of kept tests cover. */
enum { MOST_CANDIDATES = 16 };

static int compare_widths(const void *left, const void *right, void *context) {
    const SuiteTest *tests = context;
    uint32_t a = *(const uint32_t *)left, b = *(const uint32_t *)right;
    if (tests[a].covers.count != tests[b].covers.count)
        return tests[a].covers.count < tests[b].covers.count ? -1 : 1;
    return (a < b) - (a > b);
}

static void index_runners(PlanCoverage *coverage) {
    const Suite *suite = coverage->suite;
    uint32_t *running = NEW_ARRAY(uint32_t, suite->test_count), count = 0;
    size_t *first = coverage->first = NEW_ARRAY(size_t, (size_t)suite->requirement_count + 1);
    for (uint32_t test = 0; test < suite->test_count; test++) {
        if (!coverage->runs[test])
            continue;
        running[count++] = test;
        for (uint32_t i = 0; i < suite->tests[test].covers.count; i++)
            first[suite->tests[test].covers.ids[i]]++;
    }
    for (uint32_t requirement = 0; requirement < suite->requirement_count; requirement++)
        first[requirement + 1] += first[requirement];

    /* Each list fills from its end, so the narrowest tests go in first. */
    os_sort(running, count, sizeof *running, compare_widths, suite->tests);
    coverage->runners = NEW_ARRAY(uint32_t, first[suite->requirement_count]);
    for (uint32_t rank = 0; rank < count; rank++) {
        IdSet covers = suite->tests[running[rank]].covers;
        for (uint32_t i = 0; i < covers.count; i++)
            coverage->runners[--first[covers.ids[i]]] = running[rank];
    }
    free(running);
}

static void start_classes(PlanCoverage *coverage, uint32_t test) {
    const Suite *suite = coverage->suite;
    for (uint32_t index = suite->tests[test].class_index; index != NO_CLASS && !coverage->class_runs[index];
         index = suite->classes[index].parent) {
        coverage->class_runs[index] = true;
        for (uint32_t i = 0; i < suite->classes[index].covers.count; i++)
            coverage->by_setup[suite->classes[index].covers.ids[i]] = test;
    }
}

static void count_holder(PlanCoverage *coverage, IdSet covers) {
    for (uint32_t i = 0; i < covers.count; i++)
        coverage->holders[covers.ids[i]]++;
}

PlanCoverage plan_coverage_of(const Suite *suite, const uint32_t *tests, uint32_t count) {
    PlanCoverage coverage = {.suite = suite,
                             .runs = NEW_ARRAY(bool, suite->test_count),
                             .class_runs = NEW_ARRAY(bool, suite->class_count),
                             .holders = NEW_ARRAY(uint32_t, suite->requirement_count),
                             .by_setup = NEW_ARRAY(uint32_t, suite->requirement_count)};
    for (uint32_t requirement = 0; requirement < suite->requirement_count; requirement++)
        coverage.by_setup[requirement] = NO_TEST;
    for (uint32_t i = 0; i < count; i++) {
        coverage.runs[tests[i]] = true;
        start_classes(&coverage, tests[i]);
    }
    for (uint32_t test = 0; test < suite->test_count; test++)
        count_holder(&coverage, suite->tests[test].covers);
    for (uint32_t index = 0; index < suite->class_count; index++)
        count_holder(&coverage, suite->classes[index].covers);
    index_runners(&coverage);
    return coverage;
}

void plan_coverage_release(PlanCoverage *coverage) {
    free(coverage->runs);
    free(coverage->class_runs);
    free(coverage->holders);
    free(coverage->by_setup);
    free(coverage->first);
    free(coverage->runners);
    *coverage = (PlanCoverage){0};
}

static size_t runner_count(const PlanCoverage *coverage, uint32_t requirement) {
    return coverage->first[requirement + 1] - coverage->first[requirement];
}

bool plan_covers(const PlanCoverage *coverage, uint32_t requirement) {
    return runner_count(coverage, requirement) > 0 || coverage->by_setup[requirement] != NO_TEST;
}

uint32_t count_unique(const PlanCoverage *coverage, uint32_t test) {
    IdSet covers = coverage->suite->tests[test].covers;
    uint32_t count = 0;
    for (uint32_t i = 0; i < covers.count; i++)
        count += coverage->holders[covers.ids[i]] == 1;
    return count;
}

uint32_t count_unique_in_plan(const PlanCoverage *coverage, uint32_t test) {
    IdSet covers = coverage->suite->tests[test].covers;
    uint32_t count = 0;
    for (uint32_t i = 0; i < covers.count; i++)
        count += runner_count(coverage, covers.ids[i]) == 1 && coverage->by_setup[covers.ids[i]] == NO_TEST;
    return count;
}

static bool class_covers(const Suite *suite, uint32_t test, uint32_t requirement) {
    for (uint32_t index = suite->tests[test].class_index; index != NO_CLASS;
         index = suite->classes[index].parent)
        if (id_set_has(suite->classes[index].covers, requirement))
            return true;
    return false;
}

static bool test_covers(const Suite *suite, uint32_t test, uint32_t requirement) {
    return id_set_has(suite->tests[test].covers, requirement) || class_covers(suite, test, requirement);
}

/* The test's requirements, and those of its classes that are not marked. */
static IdSet requirements_with_setup(const Suite *suite, uint32_t test, const bool *class_runs) {
    IdSet all = id_set_copy(suite->tests[test].covers);
    for (uint32_t index = suite->tests[test].class_index; index != NO_CLASS;
         index = suite->classes[index].parent)
        if (!class_runs[index])
            id_set_add_all(&all, suite->classes[index].covers);
    return all;
}

IdSet covered_only_by(const PlanCoverage *coverage, uint32_t test) {
    const Suite *suite = coverage->suite;
    uint32_t *others = NEW_ARRAY(uint32_t, suite->test_count), other_count = 0;
    for (uint32_t other = 0; other < suite->test_count; other++)
        if (other != test && coverage->runs[other])
            others[other_count++] = other;
    PlanCoverage without = plan_coverage_of(suite, others, other_count);
    IdSet only = requirements_with_setup(suite, test, without.class_runs);
    uint32_t count = 0;
    for (uint32_t i = 0; i < only.count; i++)
        if (!plan_covers(&without, only.ids[i]))
            only.ids[count++] = only.ids[i];
    only.count = count;
    plan_coverage_release(&without);
    free(others);
    return only;
}

/* Some stand-in must cover the rarest requirement, so only its few holders are compared. */
static uint32_t next_stand_in(const PlanCoverage *coverage, IdSet left) {
    uint32_t rarest = left.ids[0];
    for (uint32_t i = 1; i < left.count; i++)
        if (runner_count(coverage, left.ids[i]) < runner_count(coverage, rarest))
            rarest = left.ids[i];
    uint32_t best = coverage->by_setup[rarest], best_share = 0;
    for (size_t i = 0; i < runner_count(coverage, rarest) && i < MOST_CANDIDATES && best_share < left.count;
         i++) {
        uint32_t candidate = coverage->runners[coverage->first[rarest] + i];
        uint32_t share = id_set_count_common(left, coverage->suite->tests[candidate].covers);
        if (share > best_share) {
            best = candidate;
            best_share = share;
        }
    }
    return best;
}

/* Takes what the test covers out of `left`, and says how much that was. */
static uint32_t strike_covered(const Suite *suite, uint32_t test, IdSet *left) {
    uint32_t before = left->count;
    left->count = 0;
    for (uint32_t i = 0; i < before; i++)
        if (!test_covers(suite, test, left->ids[i]))
            left->ids[left->count++] = left->ids[i];
    return before - left->count;
}

/* Lists the chosen tests by what each adds, and drops those that add nothing. */
static void rank_stand_ins(const Suite *suite, IdList *chosen, IdSet left, StandIns *stand_ins) {
    while (left.count > 0 && chosen->count > 0) {
        size_t best = 0;
        uint32_t best_share = 0;
        for (size_t i = 0; i < chosen->count && i < MOST_CANDIDATES; i++) {
            uint32_t share = id_set_count_common(left, suite->tests[chosen->ids[i]].covers);
            if (share > best_share) {
                best = i;
                best_share = share;
            }
        }
        uint32_t test = chosen->ids[best], added = strike_covered(suite, test, &left);
        chosen->ids[best] = chosen->ids[--chosen->count];
        if (added) {
            id_list_push(&stand_ins->tests, test);
            id_list_push(&stand_ins->shares, added);
        }
    }
}

StandIns stand_ins_for(const PlanCoverage *coverage, uint32_t test) {
    IdSet all = requirements_with_setup(coverage->suite, test, coverage->class_runs);
    StandIns stand_ins = {.requirement_count = all.count};
    IdList chosen = {0}, missed = {0};
    for (uint32_t i = 0; i < all.count; i++)
        if (!plan_covers(coverage, all.ids[i]))
            id_list_push(&missed, all.ids[i]);
    stand_ins.missed = id_list_take_set(&missed);
    IdSet covered = id_set_difference(all, stand_ins.missed), left = id_set_copy(covered);
    while (left.count > 0) {
        id_list_push(&chosen, next_stand_in(coverage, left));
        strike_covered(coverage->suite, chosen.ids[chosen.count - 1], &left);
    }
    rank_stand_ins(coverage->suite, &chosen, covered, &stand_ins);
    id_set_release(&left);
    id_set_release(&covered);
    id_set_release(&all);
    id_list_release(&missed);
    id_list_release(&chosen);
    return stand_ins;
}

void stand_ins_release(StandIns *stand_ins) {
    id_list_release(&stand_ins->tests);
    id_list_release(&stand_ins->shares);
    id_set_release(&stand_ins->missed);
}
