#include "support/suites.h"

#include <criterion/criterion.h>

Test(suite_names, outer_classes) {
    const char *const cases[][2] = {{"a.B$C$D", "a.B$C"}, {"a.B$C", "a.B"}, {"B$1", "B"}, {"a.B", ""},
                                    {"a.B$", ""},         {"a.$B", ""},     {"$B", ""},   {"a$b.C", ""}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        cr_assert(text_is(outer_class_of(text_of(cases[i][0])), cases[i][1]), "%s", cases[i][0]);
}

Test(suite_names, a_class_ends_at_the_first_hash_and_a_bare_name_is_alone) {
    Suite suite = SUITE_OF({"A#issue #1", 1, ""}, {"A", 1, ""}, {"A#b$c", 1, ""});
    cr_assert_eq(suite.class_count, 2);
    cr_assert(suite.tests[0].class_index == 0 && suite.tests[1].class_index == 1 &&
              suite.tests[2].class_index == 0);
    suite_release(&suite);
}

Test(suite_names, keep_matches_a_name_or_any_class_around_it) {
    Suite suite = SUITE_OF({"p.A#x[1]", 1, ""}, {"p.A$N#y", 1, ""}, {"p.AB#z", 1, ""});
    suite.tests[1].keep = KEEP_FLAKY;
    cr_assert_eq(suite_keep_matching(&suite, "A"), 0);
    cr_assert_eq(suite_keep_matching(&suite, "p.A#x[1]"), 1);
    cr_assert_eq(suite_keep_matching(&suite, "*.A"), 2);
    cr_assert(suite.tests[0].keep == KEEP_PINNED && suite.tests[1].keep == KEEP_FLAKY &&
              suite.tests[2].keep == KEEP_NOT_FORCED);
    suite_release(&suite);
}

Test(suite_names, a_test_is_found_by_an_ending_that_only_it_has) {
    Suite suite = SUITE_OF({"p.A#total", 1, ""}, {"p.B#total", 1, ""}, {"p.B#subtotal", 1, ""});
    uint32_t test;
    Error error;
    cr_assert(suite_find_test(&suite, "B#total", &test, &error) && test == 1);
    cr_assert_not(suite_find_test(&suite, "total", &test, &error));
    cr_assert_str_eq(error.message, "'total' could be p.A#total or p.B#total; give more of the name");
    cr_assert_not(suite_find_test(&suite, "p.B.subtotal", &test, &error));
    cr_assert_str_eq(error.message, "there is no test 'p.B.subtotal'; did you mean 'p.B#subtotal'?");
    suite_release(&suite);
}
