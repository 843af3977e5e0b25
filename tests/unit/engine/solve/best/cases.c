#include "engine/solve/best/cases.h"

#include "support/memory.h"
#include "support/random.h"
#include "support/suites.h"

#include <stdlib.h>

Suite varied_suite(uint64_t seed, uint32_t most_tests) {
    return suite_random(seed, (SuiteShape){.most_tests = most_tests,
                                           .most_requirements = 24,
                                           .classes = seed % 4 != 0,
                                           .setup = seed % 3 != 0,
                                           .ordered = seed % 5 < 2,
                                           .kept = seed % 7 < 2});
}

static int64_t random_cost(Random *random, uint64_t seed) {
    static const uint32_t spreads[] = {1, 3, 20, 1000000000};
    return (seed % 5 != 0) + random_below(random, spreads[seed / 2 % 4]);
}

Suite knotty_suite(uint64_t seed, uint32_t test_count, uint32_t requirement_count) {
    Random random = {seed};
    uint32_t class_count = 1 + test_count / 3;
    Suite suite = {.tests = NEW_ARRAY(SuiteTest, test_count),
                   .test_count = test_count,
                   .classes = NEW_ARRAY(SuiteClass, class_count),
                   .class_count = class_count,
                   .requirement_count = requirement_count};
    for (uint32_t i = 0; i < class_count; i++)
        suite.classes[i] = (SuiteClass){.name = format_string("C%u", i),
                                        .parent = i && random_below(&random, 3) == 0 ? i - 1 : NO_CLASS,
                                        .setup_ns = seed % 2 ? random_cost(&random, seed) : 0};
    for (uint32_t i = 0; i < test_count; i++)
        suite.tests[i] = (SuiteTest){.name = format_string("t%u", i),
                                     .cost_ns = random_cost(&random, seed),
                                     .class_index = i * class_count / test_count};
    /* A third of the suites are two halves that only one test joins, so that branching splits them. */
    uint32_t span = seed % 3 ? test_count : (test_count + 1) / 2;
    for (uint32_t id = 0; id < requirement_count; id++)
        for (uint32_t left = 2 + random_below(&random, 3); left > 0; left--) {
            uint32_t test = random_below(&random, span) + (id % 2 ? test_count - span : 0);
            id_set_add_all(&suite.tests[test].covers, (IdSet){&id, 1});
        }
    return suite;
}

void add_shared_costs(Suite *suite, uint64_t seed, bool nested) {
    Random random = {seed};
    suite->shared = NEW_ARRAY(SharedCost, 3);
    for (uint32_t id = 0; id < 3; id++) {
        int64_t cost_ns = suite->tests[random_below(&random, suite->test_count)].cost_ns * 3 + 1;
        suite->shared[suite->shared_count++] =
            (SharedCost){format_string("S%u", id), cost_ns, nested || id == 0};
        for (uint32_t test = 0; test < suite->test_count; test++)
            if (nested ? suite_outermost_class(suite, test) % 4 == id : random_below(&random, 3) == 0)
                id_set_add_all(&suite->tests[test].needs, (IdSet){&id, 1});
    }
}

typedef struct {
    uint64_t requirements, classes, paid;
    int64_t time;
} Outcome;

static uint64_t bits_of(IdSet set) {
    uint64_t bits = 0;
    for (uint32_t i = 0; i < set.count; i++)
        bits |= (uint64_t)1 << set.ids[i];
    return bits;
}

static Outcome with_test(const Suite *suite, Outcome outcome, uint32_t test) {
    outcome.time += suite->tests[test].cost_ns;
    outcome.requirements |= bits_of(suite->tests[test].covers);
    for (uint32_t at = suite->tests[test].class_index; at != NO_CLASS; at = suite->classes[at].parent) {
        outcome.time += outcome.classes >> at & 1 ? 0 : suite->classes[at].setup_ns;
        outcome.requirements |= bits_of(suite->classes[at].covers);
        outcome.classes |= (uint64_t)1 << at;
    }
    for (uint32_t i = 0; i < suite->shared_count; i++)
        if (id_set_has(suite->tests[test].needs, i) && !(outcome.paid >> i & 1))
            outcome.time += suite->shared[i].cost_ns;
    outcome.paid |= bits_of(suite->tests[test].needs);
    return outcome;
}

Optima brute_force(const Suite *suite, int64_t budget_ns) {
    uint32_t kept = 0, partners[16] = {0};
    for (uint32_t i = 0; i < suite->test_count; i++) {
        kept |= (uint32_t)(suite->tests[i].keep != KEEP_NOT_FORCED) << i;
        for (uint32_t k = 0; k < suite->test_count && suite_ordered_class(suite, i) != NO_CLASS; k++)
            partners[i] |= (uint32_t)(suite_ordered_class(suite, i) == suite_ordered_class(suite, k)) << k;
    }
    Optima optima = {INT64_MAX, INT64_MAX, 0};
    Outcome *outcomes = NEW_ARRAY(Outcome, (size_t)1 << suite->test_count);
    for (uint32_t set = 0; set < 1U << suite->test_count; set++) {
        if (set)
            outcomes[set] = with_test(suite, outcomes[set & (set - 1)], (uint32_t)__builtin_ctz(set));
        uint32_t needed = kept, covered = (uint32_t)__builtin_popcountll(outcomes[set].requirements);
        for (uint32_t left = set; left; left &= left - 1)
            needed |= partners[__builtin_ctz(left)];
        if (needed & ~set)
            continue;
        if (outcomes[set].time <= budget_ns && covered > optima.most_within_budget)
            optima.most_within_budget = covered;
        if (covered == suite->requirement_count && outcomes[set].time < optima.least_time)
            optima.least_time = outcomes[set].time;
        if (covered == suite->requirement_count && __builtin_popcount(set) < optima.least_size)
            optima.least_size = __builtin_popcount(set);
    }
    free(outcomes);
    return optima;
}
