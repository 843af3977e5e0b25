#include "format/plan.h"

#include <criterion/criterion.h>

static Plan parsed(const char *text) {
    Plan plan;
    Error error;
    cr_assert(plan_parse(&plan, text_of(text), "p", &error), "%s", error.message);
    return plan;
}

static const PlanEntry *entry(const Plan *plan, const char *name) {
    const PlanEntry *found = plan_find(plan, text_of(name));
    cr_assert_not_null(found, "%s", name);
    return found;
}

Test(plan, version_1_is_still_read) {
    Plan plan;
    Error error;
    cr_assert(plan_read(&plan, "tests/data/version-1.plan", &error), "%s", error.message);
    cr_assert(plan.tests.count == 3 && plan.run_count == 2);
    const PlanEntry *total = entry(&plan, "com.acme.CartTest#total");
    cr_assert(total == plan.tests.entries && total->run && total->cost_ns == 4250000);
    cr_assert_str_eq(total->because, "com.acme.Cart.add(int) changed");
    const PlanEntry *odd = entry(&plan, "com.acme.CartTest$Empty#has no lines, #1 🛒");
    cr_assert(odd->run && !odd->because && odd->cost_ns == PLAN_COST_UNKNOWN);
    cr_assert_not(entry(&plan, "com.acme.CartTest#empty")->run);
    cr_assert_null(plan_find(&plan, text_of("com.acme.CartTest#tot")));
    cr_assert_eq(plan_setup_ns(&plan, text_of("com.acme.CartTest")), 50000000);
    cr_assert_eq(plan_setup_ns(&plan, text_of("com.acme.Other")), 0);
    cr_assert_str_eq(plan_note(&plan, "keep", 0), "*Smoke*");
    cr_assert_null(plan_note(&plan, "keep", 1));
    plan_release(&plan);
}

Test(plan, editors_and_hands_change_nothing) {
    const char *const texts[] = {
        "# coppice plan 1\nrun A#a\nskip A#b",
        "\xef\xbb\xbf# coppice plan 1\r\nrun A#a\r\nskip A#b\r\n",
        "# coppice plan 1 \rrun A#a\rskip A#b\r",
        "\n# mine\n# coppice plan 1\n\n  run\tA#a  \n\t# skip A#a\nskip   A#b\t\n\n",
        "run A#a\nskip A#b\nrun A#a\nskip A#b\n",
    };
    for (size_t i = 0; i < sizeof texts / sizeof *texts; i++) {
        Plan plan = parsed(texts[i]);
        cr_assert(plan.tests.count == 2 && plan.run_count == 1, "text %zu", i);
        cr_assert(entry(&plan, "A#a")->run && !entry(&plan, "A#b")->run);
        plan_release(&plan);
    }
}

Test(plan, names_that_differ_in_trailing_spaces_stay_apart) {
    Plan plan = parsed("skip A#a \nrun A#a\nskip A#b\n");
    cr_assert(entry(&plan, "A#a")->run && !entry(&plan, "A#a ")->run);
    cr_assert_null(plan_find(&plan, text_of("A#b ")));
    plan_release(&plan);
}

Test(plan, a_header_alone_names_no_test) {
    Plan plan = parsed("# coppice plan 1\n");
    cr_assert_null(plan_find(&plan, text_of("A#a")));
    plan_release(&plan);
}

static void assert_refused(Text text, const char *start) {
    Plan plan;
    Error error;
    cr_assert_not(plan_parse(&plan, text, "p", &error));
    cr_assert(text_starts_with(text_of(error.message), start), "%s", error.message);
}

Test(plan, a_bad_plan_gets_its_line_and_cause) {
    assert_refused(text_of(""), "p: the plan is empty");
    assert_refused(text_of("# coppice plan 2\nwalk A#a\n"), "p: plan format 2 is too new");
    assert_refused(text_of("# coppice plan one\n"), "p:1: the plan's version is not a number");
    assert_refused(text_of("# coppice plan 1\r\n\r\nrnu A#a\r\n"), "p:3: expected 'run TEST'");
    assert_refused(text_of("# coppice plan 1\nrun \n"), "p:2: expected 'run TEST'");
    assert_refused(text_of("test,cost,requirements\n"), "p:1: not a Coppice plan");
    assert_refused(text_of("run A#a\nskip A#a\n"), "p:2: A#a is both run and skipped; see line 1");
    assert_refused((Text){"\xff\xfe#\0", 4}, "p: not a Coppice plan, which is UTF-8 text");
}
