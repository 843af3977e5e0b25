"""A test under @Disabled cannot run, so it is not due. One that a condition disabled may run at any time."""

import pytest

OFF = "shop.OffTest#off"


def with_class(shop, text):
    shop.write("test/OffTest", text)
    shop.compile("test")
    shop.test()


def test_a_disabled_test_costs_no_set_up_until_it_is_enabled(shop):
    members = '@BeforeAll static void open() { System.err.println("opened"); }'
    with_class(
        shop, f"class OffTest {{ {members} @Test void on() {{}} @Disabled @Test void off() {{ fail(); }} }}"
    )
    result = shop.test()
    assert "opened" not in result["said"] and (result["tests"], result["still_due"]) == ([], 0)
    shop.edit("test/OffTest", "@Disabled", "")
    assert shop.test(status=1)["failures"] == [OFF]


def test_a_class_that_is_enabled_runs(shop):
    with_class(shop, "@Disabled class OffTest { @Test void off() { fail(); } }")
    shop.edit("test/OffTest", "@Disabled", "")
    assert shop.test(status=1)["failures"] == [OFF]


def test_a_disabled_test_runs_if_junit_is_told_to_run_those(shop):
    with_class(shop, "class OffTest { @Disabled @Test void off() { fail(); } }")
    command = shop.command(flags=["-Djunit.jupiter.conditions.deactivate=*"])
    assert shop.test(command=command, status=1)["failures"] == [OFF]


@pytest.mark.parametrize(
    "members",
    [
        '@org.junit.jupiter.api.condition.EnabledIf("isUp") @Test void off() { fail(); }',
        "@Test void off() { Assumptions.assumeTrue(isUp()); fail(); }",
        '@org.junit.jupiter.api.condition.EnabledIf("isUp") @Test void off() { fail(); }'
        " @Disabled @Test void off(TestInfo namesake) {}",
    ],
)
def test_a_condition_on_what_cannot_be_seen_is_asked_again(shop, members):
    is_up = 'static boolean isUp() { return new java.io.File("../server").exists(); }'
    with_class(shop, f"class OffTest {{ {is_up} {members} }}")
    (shop.root.parent / "server").touch()
    assert shop.test(status=1)["failures"] == [OFF]
