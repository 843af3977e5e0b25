#include "engine/solve/papers/plain.h"
#include "model/verify.h"
#include "solve/techniques.h"
#include "support/memory.h"
#include "support/random.h"
#include "support/suites.h"

#include <criterion/criterion.h>
#include <stdlib.h>
#include <string.h>

/* Each requirement has two to four tests, so that the rules stall and greedy choices set them off again. The
 * costs are a few nanoseconds, where counting 0 as 1 matters most. */
static Suite knotted_suite(uint64_t seed) {
    Random random = {seed};
    uint32_t test_count = 8 + random_below(&random, 24);
    Suite suite = {NEW_ARRAY(SuiteTest, test_count), test_count, .requirement_count = 64};
    IdList covers[32] = {0};
    for (uint32_t requirement = 0; requirement < 64; requirement++) {
        for (uint32_t holders = 2 + random_below(&random, 3); holders > 0; holders--)
            id_list_push(&covers[random_below(&random, test_count)], requirement);
    }
    for (uint32_t t = 0; t < test_count; t++) {
        suite.tests[t] = (SuiteTest){.name = format_string("t%u", t),
                                     .cost_ns = random_below(&random, 4),
                                     .covers = id_list_take_set(&covers[t])};
        id_list_release(&covers[t]);
    }
    suite_assign_classes(&suite, NULL);
    return suite;
}

static Suite suite_for(uint64_t seed) {
    if (seed % 3 == 0)
        return knotted_suite(seed);
    bool classes = seed % 3 == 1;
    return suite_random(seed, (SuiteShape){24, 48, classes, classes, classes, classes});
}

static bool same(const Solution *fast, const PlainResult *plain) {
    return fast->count == plain->count &&
           memcmp(fast->tests, plain->tests, plain->count * sizeof(uint32_t)) == 0;
}

static void check_reduction(const Technique *technique, const Suite *suite, Metric metric, uint64_t seed) {
    Solution fast;
    Error error;
    cr_assert(technique->reduce(suite, &(SolveOptions){.metric = metric}, &fast, &error));
    cr_assert(verify_cover(suite, fast.tests, fast.count, &error), "seed %lu: %s", seed, error.message);
    PlainResult plain = plain_reduce(suite, technique->name, metric);
    cr_assert(same(&fast, &plain), "%s, metric %d, seed %lu", technique->name, metric, seed);
    if (strncmp(technique->name, "dgr", 3) == 0 && seed % 3 != 1)
        cr_assert_eq(fast.least_size, !plain.chose_greedily, "%s, seed %lu", technique->name, seed);
    free(fast.tests);
}

static void check_order(const Technique *technique, const Suite *suite, Metric metric, uint64_t seed) {
    Solution fast;
    Error error;
    cr_assert(technique->prioritize(suite, &(SolveOptions){.metric = metric}, &fast, &error));
    cr_assert(verify_permutation(suite, fast.tests, fast.count, &error), "seed %lu: %s", seed, error.message);
    PlainResult plain = plain_prioritize(suite, technique->name, metric);
    cr_assert(same(&fast, &plain), "%s, metric %d, seed %lu", technique->name, metric, seed);
    free(fast.tests);
}

static void check(const char *name, uint64_t seeds) {
    const Technique *technique = technique_named(name);
    for (uint64_t seed = 0; seed < seeds; seed++) {
        Suite suite = suite_for(seed);
        for (Metric metric = BY_COST; metric <= BY_RATIO; metric++) {
            check_reduction(technique, &suite, metric, seed);
            if (technique->prioritize)
                check_order(technique, &suite, metric, seed);
        }
        suite_release(&suite);
    }
}

Test(papers_against_plain, grd) {
    check("grd", 300);
}

Test(papers_against_plain, two_opt) {
    check("2opt", 600);
}

Test(papers_against_plain, hgs) {
    check("hgs", 300);
}

Test(papers_against_plain, dgr) {
    check("dgr", 600);
}

Test(papers_against_plain, smsp) {
    check("smsp", 300);
}

Test(papers_against_plain, dgr_variants) {
    const char *names[] = {"dgr-no-object",   "dgr-no-attribute",   "dgr-no-owner",
                           "dgr-only-object", "dgr-only-attribute", "dgr-only-owner"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++)
        check(names[i], 90);
}
