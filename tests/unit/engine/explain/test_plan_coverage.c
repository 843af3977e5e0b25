#include "base/hash.h"
#include "explain/plan_coverage.h"
#include "model/metrics.h"
#include "support/suites.h"

#include <criterion/criterion.h>

enum { MOST_TESTS = 40, TRIALS = 300 };

static const SuiteShape shape = {
    .most_tests = MOST_TESTS, .most_requirements = 60, .classes = true, .setup = true};

/* About half of the tests. */
static uint32_t pick_tests(const Suite *suite, uint64_t seed, uint32_t *tests) {
    uint32_t count = 0;
    for (uint32_t test = 0; test < suite->test_count; test++)
        if (hash_bytes(&test, sizeof test, seed) & 1)
            tests[count++] = test;
    return count;
}

static void check_skipped(const PlanCoverage *coverage, uint32_t *tests, uint32_t count, uint32_t test) {
    const Suite *suite = coverage->suite;
    StandIns stand_ins = stand_ins_for(coverage, test);
    tests[count] = test;
    cr_assert_eq(stand_ins.missed.count,
                 selection_coverage(suite, tests, count + 1) - selection_coverage(suite, tests, count));

    Playback playback = playback_start(suite);
    uint32_t accounted = stand_ins.missed.count;
    for (size_t i = 0; i < stand_ins.tests.count; i++) {
        cr_assert(coverage->runs[stand_ins.tests.ids[i]]);
        playback_run(&playback, stand_ins.tests.ids[i]);
        accounted += stand_ins.shares.ids[i];
    }
    cr_assert_eq(accounted, stand_ins.requirement_count);
    IdSet covers = suite->tests[test].covers;
    for (uint32_t i = 0; i < covers.count; i++)
        cr_assert_neq(playback.covered[covers.ids[i]], id_set_has(stand_ins.missed, covers.ids[i]));
    playback_release(&playback);
    stand_ins_release(&stand_ins);
}

Test(plan_coverage, stand_ins_cover_all_of_a_skipped_test_that_the_plan_covers) {
    for (uint64_t seed = 0; seed < TRIALS; seed++) {
        Suite suite = suite_random(seed, shape);
        uint32_t tests[MOST_TESTS + 1], count = pick_tests(&suite, seed, tests);
        PlanCoverage coverage = plan_coverage_of(&suite, tests, count);
        for (uint32_t test = 0; test < suite.test_count; test++)
            if (!coverage.runs[test])
                check_skipped(&coverage, tests, count, test);
        plan_coverage_release(&coverage);
        suite_release(&suite);
    }
}

Test(plan_coverage, what_only_a_kept_test_covers_is_what_dropping_it_loses) {
    for (uint64_t seed = 0; seed < TRIALS; seed++) {
        Suite suite = suite_random(seed, shape);
        uint32_t tests[MOST_TESTS], count = pick_tests(&suite, seed, tests);
        PlanCoverage coverage = plan_coverage_of(&suite, tests, count);
        if (count > 0) {
            IdSet only = covered_only_by(&coverage, tests[0]);
            cr_assert_eq(only.count, selection_coverage(&suite, tests, count) -
                                         selection_coverage(&suite, tests + 1, count - 1));
            id_set_release(&only);
        }
        plan_coverage_release(&coverage);
        suite_release(&suite);
    }
}
