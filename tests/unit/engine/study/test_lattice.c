#include "model/metrics.h"
#include "study/lattice.h"
#include "support/suites.h"

#include <criterion/criterion.h>

/* The requirements that all the tests of a subset cover, as bits. */
static uint32_t shared_by(const Suite *suite, uint32_t subset) {
    uint32_t shared = (1u << suite->requirement_count) - 1;
    for (uint32_t test = 0; test < suite->test_count; test++) {
        Playback playback = playback_start(suite);
        playback_run(&playback, test);
        for (uint32_t r = 0; subset >> test & 1 && r < suite->requirement_count; r++)
            shared &= playback.covered[r] ? ~0u : ~(1u << r);
        playback_release(&playback);
    }
    return shared;
}

Test(lattice, holds_exactly_what_each_subset_of_the_tests_shares) {
    for (uint64_t seed = 0; seed < 100; seed++) {
        Suite suite = suite_random(seed, (SuiteShape){6, 10, .classes = true, .setup = true});
        bool expected[1 << 10] = {0}, found[1 << 10] = {0};
        for (uint32_t subset = 0; subset < 1u << suite.test_count; subset++)
            expected[shared_by(&suite, subset)] = true;
        Lattice lattice;
        cr_assert(lattice_build(&lattice, &suite, &(Error){0}));
        for (uint32_t concept = 0; concept < lattice.count; concept ++) {
            uint32_t bits = 0;
            for (uint32_t i = 0; i < lattice.intents[concept].count; i++)
                bits |= 1u << lattice.intents[concept].ids[i];
            cr_assert_not(found[bits], "seed %lu", seed);
            found[bits] = true;
        }
        cr_assert_arr_eq(found, expected, sizeof found, "seed %lu", seed);
        lattice_release(&lattice);
        suite_release(&suite);
    }
}
