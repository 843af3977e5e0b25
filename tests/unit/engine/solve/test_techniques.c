#include "model/metrics.h"
#include "model/verify.h"
#include "solve/techniques.h"
#include "support/memory.h"
#include "support/suites.h"

#include <criterion/criterion.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    char names[256];
    double ce;
    bool least_size, optimal;
} Answer;

static Answer ask(SolveFunction *solve, const Suite *suite, SolveOptions options) {
    Solution solution;
    Error error;
    cr_assert(solve(suite, &options, &solution, &error), "%s", error.message);
    Answer answer = {"", order_ce(suite, solution.tests, solution.count), solution.least_size,
                     solution.optimal};
    for (uint32_t i = 0; i < solution.count; i++) {
        size_t used = strlen(answer.names);
        snprintf(answer.names + used, sizeof answer.names - used, "%s%s", i ? " " : "",
                 suite->tests[solution.tests[i]].name);
    }
    free(solution.tests);
    return answer;
}

static void expect(SolveFunction *solve, const Suite *suite, SolveOptions options, const char *names) {
    Answer answer = ask(solve, suite, options);
    cr_expect_str_eq(answer.names, names, "got %s, not %s", answer.names, names);
}

static Suite smith_and_kapfhammer(void) {
    return SUITE_OF({"t1", 4, "1 2 3 4"}, {"t2", 1, "3 4"}, {"t3", 1, "2"}, {"t4", 1, "1 5"});
}

static Suite tallam_and_gupta(void) {
    return SUITE_OF({"t1", 1, "1 2 3"}, {"t2", 1, "1 4"}, {"t3", 1, "2 5"}, {"t4", 1, "3 6"}, {"t5", 1, "5"});
}

Test(techniques, grd_gives_the_first_table_of_the_2009_paper) {
    const struct {
        Metric metric;
        const char *reduced, *order;
        double ce;
    } rows[] = {{BY_COVERAGE, "t1 t4", "t1 t4 t2 t3", 14.0 / 35},
                {BY_COST, "t2 t3 t4", "t2 t3 t4 t1", 25.0 / 35},
                {BY_RATIO, "t2 t4 t3", "t2 t4 t3 t1", 26.0 / 35}};
    Suite suite = smith_and_kapfhammer();
    const Technique *grd = technique_named("grd");
    for (size_t i = 0; i < 3; i++) {
        SolveOptions options = {.metric = rows[i].metric};
        expect(grd->reduce, &suite, options, rows[i].reduced);
        expect(grd->prioritize, &suite, options, rows[i].order);
        cr_expect_float_eq(ask(grd->prioritize, &suite, options).ce, rows[i].ce, 1e-12);
    }
    suite_release(&suite);
}

Test(techniques, dgr_beats_grd_on_the_example_of_the_2005_slides) {
    Suite suite = tallam_and_gupta();
    SolveOptions options = {.metric = BY_COVERAGE};
    expect(technique_named("grd")->reduce, &suite, options, "t1 t2 t3 t4");
    expect(technique_named("smsp")->reduce, &suite, options, "t1 t2 t3 t4");
    SolveFunction *dgr = technique_named("dgr")->reduce;
    expect(dgr, &suite, options, "t2 t3 t4");
    cr_expect(ask(dgr, &suite, options).least_size);
    cr_expect_not(ask(dgr, &suite, options).optimal, "the fewest tests need not take the least time");
    options.objective = MINIMIZE_SIZE;
    cr_expect(ask(dgr, &suite, options).optimal);
    suite_release(&suite);
}

static uint32_t fewest_tests(const Suite *suite) {
    uint32_t fewest = suite->test_count;
    for (uint32_t subset = 0; subset < 1u << suite->test_count; subset++) {
        uint32_t tests[8], count = 0;
        for (uint32_t t = 0; t < suite->test_count; t++) {
            if (subset >> t & 1)
                tests[count++] = t;
        }
        if (count < fewest && verify_cover(suite, tests, count, &(Error){0}))
            fewest = count;
    }
    return fewest;
}

Test(techniques, dgr_claims_the_least_size_only_when_brute_force_agrees) {
    int claims = 0;
    for (uint64_t seed = 0; seed < 300; seed++) {
        Suite suite = suite_random(seed, (SuiteShape){8, 12, true, true, true, true});
        Solution solution;
        cr_assert(technique_named("dgr")->reduce(&suite, &(SolveOptions){0}, &solution, &(Error){0}));
        claims += solution.least_size;
        cr_assert(!solution.least_size || solution.count == fewest_tests(&suite), "seed %lu", seed);
        free(solution.tests);
        suite_release(&suite);
    }
    cr_expect_gt(claims, 100);
}

Test(techniques, baselines_ignore_coverage_and_leave_ordered_classes_whole) {
    Suite suite = SUITE_OF({"A#a", 3, "1"}, {"B#a", 1, ""}, {"B#b", 1, "2"}, {"C#a", 0.5, "1 2"});
    suite.classes[suite.tests[1].class_index].ordered = true;
    expect(technique_named("original")->prioritize, &suite, (SolveOptions){0}, "A#a B#a B#b C#a");
    expect(technique_named("reversed")->prioritize, &suite, (SolveOptions){0}, "C#a B#a B#b A#a");
    expect(technique_named("fastest")->prioritize, &suite, (SolveOptions){0}, "C#a B#a B#b A#a");
    suite_release(&suite);
}

Test(techniques, a_random_order_follows_its_seed) {
    Suite suite = tallam_and_gupta();
    SolveFunction *shuffle = technique_named("random")->prioritize;
    Answer first = ask(shuffle, &suite, (SolveOptions){.seed = 1});
    Answer other = ask(shuffle, &suite, (SolveOptions){.seed = 2});
    expect(shuffle, &suite, (SolveOptions){.seed = 1}, first.names);
    cr_expect_str_neq(first.names, other.names);
    suite_release(&suite);
}

Test(techniques, a_budget_counts_set_up_and_passes_over_what_does_not_fit) {
    Suite suite = SUITE_OF({"A#a", 1, "1 2 3"}, {"B#a", 1, "4 5"}, {"C#a", 1, "6"}, {"D#kept", 1, ""});
    suite.classes[suite.tests[1].class_index].setup_ns = 1;
    suite.tests[3].keep = KEEP_PINNED;
    SolveOptions options = {.metric = BY_RATIO, .has_budget = true, .budget_ns = 3000000};
    expect(technique_named("grd")->reduce, &suite, options, "D#kept A#a C#a");
    expect(technique_named("grd")->prioritize, &suite, options, "A#a C#a D#kept");
    suite_release(&suite);
}

static void check_budget(SolveFunction *solve, const Suite *suite, uint64_t seed) {
    Solution kept, solution;
    Error error;
    SolveOptions options = {.metric = BY_RATIO, .has_budget = true};
    cr_assert(technique_named("original")->prioritize(suite, &options, &kept, &error));
    int64_t least = selection_cost(suite, kept.tests, kept.count);
    options.budget_ns = least + (suite_total_cost(suite) - least) / 3;
    cr_assert(solve(suite, &options, &solution, &error), "%s", error.message);
    cr_assert(verify_selection(suite, solution.tests, solution.count, &error), "seed %lu: %s", seed,
              error.message);
    cr_assert_leq(selection_cost(suite, solution.tests, solution.count), options.budget_ns, "seed %lu", seed);
    free(kept.tests);
    free(solution.tests);
}

Test(techniques, every_technique_stays_within_a_budget) {
    size_t count;
    const Technique *table = technique_table(&count);
    for (uint64_t seed = 0; seed < 40; seed++) {
        Suite suite = suite_random(seed, (SuiteShape){16, 24, true, true, true, true});
        for (size_t i = 0; i < count; i++) {
            if (table[i].reduce)
                check_budget(table[i].reduce, &suite, seed);
            if (table[i].prioritize)
                check_budget(table[i].prioritize, &suite, seed);
        }
        suite_release(&suite);
    }
}

Test(techniques, an_interrupted_order_ends_its_round_and_is_still_whole) {
    Suite suite = SUITE_OF({"t1", 3, "1"}, {"t2", 2, "1"}, {"t3", 1, "1"});
    const sig_atomic_t interrupted = 1;
    SolveFunction *grd = technique_named("grd")->prioritize;
    expect(grd, &suite, (SolveOptions){.metric = BY_RATIO}, "t3 t2 t1");
    expect(grd, &suite, (SolveOptions){.metric = BY_RATIO, .interrupted = &interrupted}, "t3 t1 t2");
    suite_release(&suite);
}

Test(techniques, two_opt_refuses_too_many_pairs_and_names_the_alternative) {
    enum { TESTS = 40000 };
    Suite suite = {NEW_ARRAY(SuiteTest, TESTS), TESTS, .requirement_count = 1};
    for (uint32_t t = 0; t < TESTS; t++)
        suite.tests[t] = (SuiteTest){format_string("A#t%u", t), 1, .covers = id_set_of(&(uint32_t){0}, 1)};
    suite_assign_classes(&suite, NULL);
    SolveFunction *two_opt = technique_named("2opt")->reduce;
    Error error;
    cr_assert_not(two_opt(&suite, &(SolveOptions){.metric = BY_RATIO}, &(Solution){0}, &error));
    cr_expect(strstr(error.message, "--algorithm grd"), "%s", error.message);
    expect(two_opt, &suite, (SolveOptions){.metric = BY_COST}, "A#t0 A#t1");
    suite_release(&suite);
}
