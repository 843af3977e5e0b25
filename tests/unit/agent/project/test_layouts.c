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

Test(layouts, an_android_modules_packed_classes_are_its_own) {
#define PACKED "/app/build/intermediates/"
    cr_expect_eq(
        layout_of_jar(PACKED "runtime_app_classes_jar/debug/bundleDebugClassesToRuntimeJar/classes.jar"),
        LOCATION_PRODUCTION);
    cr_expect_eq(layout_of_jar(PACKED "runtime_library_classes_jar/release/classes.jar"),
                 LOCATION_PRODUCTION);
    cr_expect_eq(layout_of_jar(PACKED "app_classes/debug/classes.jar"), LOCATION_PRODUCTION);
    cr_expect_eq(layout_of_jar(PACKED "runtime_library_classes_jar/debugTestFixtures/classes.jar"),
                 LOCATION_TESTS);
    cr_expect_eq(layout_of_jar(PACKED "compile_r_class_jar/debug/R.jar"), LOCATION_DEPENDENCY);
    cr_expect_eq(layout_of_jar("/home/.gradle/caches/transforms/core/jars/classes.jar"), LOCATION_DEPENDENCY);
}
