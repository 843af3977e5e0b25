#include "import/pit_names.h"

#include <criterion/criterion.h>

static void expect_name(const char *pit_name, const char *expected) {
    Buffer name = {0};
    pit_test_name(text_of(pit_name), &name);
    cr_expect(text_is(buffer_as_text(&name), expected), "%s gave %.*s", pit_name,
              TEXT_ARGS(buffer_as_text(&name)));
    buffer_release(&name);
}

Test(pit_names, jupiter_rows_and_dynamic_children_are_their_method) {
    expect_name("a.A.[engine:junit-jupiter]/[class:a.A]/[method:m()]", "a.A#m");
    expect_name(
        "a.A.[engine:junit-jupiter]/[class:a.A]/[test-template:m(%5BLa.B;)]/[test-template-invocation:#1]",
        "a.A#m");
    expect_name("a.A.[engine:junit-jupiter]/[class:a.A]/[test-factory:m()]/[dynamic-test:#1]", "a.A#m");
    expect_name("a.A.[engine:junit-jupiter]/[class:a.A]/[nested-class:B]/[nested-class:C]/[method:m()]",
                "a.A$B$C#m");
    expect_name("a.A.[engine:junit-jupiter]/[class-template:a.A]/[class-template-invocation:#1]/[method:m()]",
                "a.A#m");
    expect_name("a.A.[engine:junit-jupiter]/[class:a.A]/[method:1%2B1 is 2%()]", "a.A#1+1 is 2%");
}

Test(pit_names, a_test_in_a_suite_has_its_own_class) {
    expect_name(
        "a.S.[engine:junit-platform-suite]/[suite:a.S]/[engine:junit-jupiter]/[class:a.A]/[method:m()]",
        "a.A#m");
    expect_name("a.S.m(a.A)", "a.A#m");
}

Test(pit_names, junit4_and_testng) {
    expect_name("a.A.m[0: b.c(d)](a.A)", "a.A#m");
    expect_name("a.A.[engine:junit-vintage]/[runner:a.A]/[test:%5B0%5D]/[test:m%5B0%5D(a.A)]", "a.A#m");
    expect_name("a.A.m", "a.A#m");
}

Test(pit_names, other_engines_credit_one_test_and_never_its_class) {
    expect_name("a.A.[engine:jqwik]/[class:a.A]/[class:a.A$B]/[property:m(int, int)]", "a.A$B#m");
    expect_name("a.A.[engine:spock]/[spec:a.A]/[feature:$spock_feature_0_1]/[iteration:2]",
                "a.A#$spock_feature_0_1");
    expect_name("a.A.[engine:archunit]/[class:a.A]/[field:rule]", "a.A#rule");
    expect_name("a.A.[engine:spock]/[spec:a.A]", "a.A");
}

Test(pit_names, a_bar_inside_a_unique_id_splits_nothing) {
    Text rest = text_of("a.A.m[x](a.A)|a.A.[engine:e]/[test:%5B|%5D]|a.B.n"), name;
    cr_assert(pit_next_name(&rest, &name) && text_is(name, "a.A.m[x](a.A)"));
    cr_assert(pit_next_name(&rest, &name) && text_is(name, "a.A.[engine:e]/[test:%5B|%5D]"));
    cr_assert(pit_next_name(&rest, &name) && text_is(name, "a.B.n"));
    cr_assert_not(pit_next_name(&rest, &name));
}

Test(pit_names, containers_and_fragments) {
    expect_name("a.A.[engine:junit-jupiter]/[class:a.A]", "a.A");
    expect_name("b.c](a.A)", "");
    expect_name("[engine:", "");
    expect_name("", "");
}
