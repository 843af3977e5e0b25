#include "project/layouts.h"

#include <criterion/criterion.h>

Test(layouts, tell_production_from_tests_by_the_last_names) {
    static const struct {
        const char *path;
        LocationKind kind;
    } cases[] = {
        {"/tests/shop/target/classes", LOCATION_PRODUCTION},
        {"/shop/target/test-classes", LOCATION_TESTS},
        {"/shop/build/classes/kotlin/main", LOCATION_PRODUCTION},
        {"/shop/build/resources/main", LOCATION_PRODUCTION},
        {"/shop/build/classes/java/test", LOCATION_TESTS},
        {"/shop/build/classes/java/testFixtures", LOCATION_TESTS},
        {"/shop/build/classes/java/integrationTest", LOCATION_TESTS},
        {"/shop/out/production/shop-test", LOCATION_PRODUCTION},
        {"/shop/out/test/shop", LOCATION_TESTS},
        {"/test/bin", LOCATION_MIXED},
        {"/shop/latest", LOCATION_MIXED},
        {"/shop/testing", LOCATION_MIXED},
        {"/", LOCATION_MIXED},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        cr_expect_eq(layout_of_directory(cases[i].path), cases[i].kind, "%s", cases[i].path);
}

Test(layouts, a_jar_with_no_classes_beside_it_is_a_dependency) {
    cr_expect_eq(layout_of_jar("/nowhere/target/shop-1.0.jar"), LOCATION_DEPENDENCY);
}
