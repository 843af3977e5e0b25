#include "model/metrics.h"
#include "model/verify.h"
#include "support/random.h"
#include "support/suites.h"

#include <criterion/criterion.h>
#include <stdlib.h>

#define LIST(...) (const uint32_t[]){__VA_ARGS__}, sizeof((const uint32_t[]){__VA_ARGS__}) / sizeof(uint32_t)

Test(metrics, the_papers_example) {
    Suite suite = SUITE_OF({"t1", 4, "1 2 3 4"}, {"t2", 1, "3 4"}, {"t3", 1, "2"}, {"t4", 1, "1 5"});
    cr_assert_float_eq(order_ce(&suite, LIST(0, 3, 1, 2)), 14.0 / 35, 1e-12);
    cr_assert_float_eq(order_ce(&suite, LIST(1, 2, 3, 0)), 25.0 / 35, 1e-12);
    cr_assert_float_eq(order_ce(&suite, LIST(1, 3, 2, 0)), 26.0 / 35, 1e-12);
    cr_assert_float_eq(selection_rffs(&suite, 3), 0.25, 1e-12);
    cr_assert_float_eq(selection_rfft(&suite, LIST(1, 2, 3)), 4.0 / 7, 1e-12);
    suite_release(&suite);
}

Test(metrics, no_time_and_no_requirements_have_scores) {
    Suite free_suite = SUITE_OF({"a", 0, "1"}), bare = SUITE_OF({"a", 1, ""});
    cr_assert(order_ce(&free_suite, LIST(0)) == 1 && selection_rfft(&free_suite, LIST(0)) == 0);
    cr_assert(order_ce(&bare, LIST(0)) == 1 && selection_rfft(&bare, NULL, 0) == 1);
    suite_release(&free_suite);
    suite_release(&bare);
}

Test(metrics, set_up_is_paid_once_through_nested_classes) {
    Suite suite = SUITE_OF({"A$N#x", 1, "1"}, {"A#y", 2, "2"}, {"B#z", 4, "3"});
    suite.classes[0].setup_ns = 10000000;
    suite.classes[0].covers = id_set_of(LIST(2));
    suite.classes[1].setup_ns = 20000000;
    cr_assert_eq(selection_cost(&suite, LIST(0)), 31000000);
    cr_assert_eq(selection_cost(&suite, LIST(1)), 12000000);
    cr_assert_eq(selection_cost(&suite, LIST(1, 2, 0)), suite_total_cost(&suite));
    cr_assert_eq(selection_coverage(&suite, LIST(0)), 2);
    suite.tests[1].keep = KEEP_PINNED;
    cr_assert_eq(suite_forced_cost(&suite), 12000000);
    suite.classes[0].ordered = true;
    cr_assert_eq(suite_forced_cost(&suite), 33000000);
    suite_release(&suite);
}

Test(metrics, regrouping_follows_first_appearance_and_declared_order) {
    Suite suite = SUITE_OF({"A#a", 1, ""}, {"A$N#b", 1, ""}, {"A$N#c", 1, ""}, {"B#d", 1, ""}, {"B#e", 1, ""},
                           {"lone", 1, ""});
    suite.classes[suite.tests[3].class_index].ordered = true;
    uint32_t order[] = {2, 4, 5, 0, 3, 1}, expected[] = {2, 1, 0, 3, 4, 5};
    order_regroup(&suite, order, 6);
    cr_assert_arr_eq(order, expected, sizeof order);
    suite_release(&suite);
}

static bool is_inside(const Suite *suite, uint32_t test, uint32_t class) {
    uint32_t at = suite->tests[test].class_index;
    while (at != NO_CLASS && at != class)
        at = suite->classes[at].parent;
    return at == class;
}

Test(metrics, a_regrouped_order_enters_each_class_once_and_stays_as_it_is) {
    for (uint64_t seed = 0; seed < 300; seed++) {
        Suite suite = suite_random(seed, (SuiteShape){30, 20, true, true, true, true});
        uint32_t *order = order_original(&suite), count = suite.test_count;
        random_shuffle(&(Random){seed}, order, count);
        double as_run = order_ce_as_run(&suite, order, count);
        order_regroup(&suite, order, count);
        Error error;
        cr_assert(verify_permutation(&suite, order, count, &error), "%s", error.message);
        for (uint32_t class = 0; class < suite.class_count; class ++) {
            uint32_t entries = 0;
            for (uint32_t i = 0; i < count; i++)
                entries +=
                    is_inside(&suite, order[i], class) && (i == 0 || !is_inside(&suite, order[i - 1], class));
            cr_assert_eq(entries, 1);
        }
        cr_assert(as_run == order_ce(&suite, order, count) &&
                  as_run == order_ce_as_run(&suite, order, count));
        free(order);
        suite_release(&suite);
    }
}

static void assert_rejected(const Suite *suite, const uint32_t *tests, uint32_t count, const char *message) {
    Error error;
    cr_assert_not(verify_cover(suite, tests, count, &error));
    cr_assert_str_eq(error.message, message);
}

Test(verify, names_what_is_wrong_with_an_answer) {
    Suite suite = SUITE_OF({"A#a", 1, "1"}, {"A#b", 1, "1"}, {"B#c", 1, "2"}, {"C#d", 1, ""});
    suite.classes[0].ordered = true;
    suite.tests[3].keep = KEEP_FAILED;
    assert_rejected(&suite, LIST(0, 1, 3), "only 1 of 2 requirements are covered");
    assert_rejected(&suite, LIST(0, 2, 3), "A#b is left out of its ordered class");
    assert_rejected(&suite, LIST(0, 1, 2), "C#d must be kept but is left out");
    assert_rejected(&suite, LIST(0, 1, 2, 2), "B#c is listed twice");
    assert_rejected(&suite, LIST(4), "test 4 is not in the suite");
    Error error;
    cr_assert_not(verify_permutation(&suite, LIST(0, 1, 3), &error));
    cr_assert(verify_cover(&suite, LIST(3, 2, 1, 0), &error));
    suite_release(&suite);
}
