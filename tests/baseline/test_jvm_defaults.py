"""A test that leaves a default of the JVM changed can fail any test after it."""

import json

import pytest
from products import coppice

VICTIM = "shop.BTest#minds"

# Another value for each, and what BTest expects.
DEFAULTS = {
    "java.util.Locale": ('java.util.Locale.forLanguageTag("tr")', '"I".toLowerCase().equals("i")'),
    "java.util.TimeZone": (
        'java.util.TimeZone.getTimeZone("Pacific/Chatham")',
        '!java.time.ZoneId.systemDefault().getId().contains("Chatham")',
    ),
    "java.net.CookieHandler": ("new java.net.CookieManager()", "java.net.CookieHandler.getDefault() == null"),
}


def with_setter(shop, default="java.util.Locale", restore="{}"):
    """ATest sets the default and restores it. Gives a command that runs BTest after it."""
    other, expectation = DEFAULTS[default]
    shop.write("main/Mood", "class Mood { static boolean isTidy() { return true; } }")
    members = [
        f"final {default} before = {default}.getDefault();",
        f"@Test void sets() {{ {default}.setDefault({other}); }}",
        f"@AfterEach void restores() {{ {restore.format(f'{default}.setDefault(before);')} }}",
    ]
    shop.write("test/ATest", f"class ATest {{ {' '.join(members)} }}")
    shop.write("test/BTest", f"class BTest {{ @Test void minds() {{ assertTrue({expectation}); }} }}")
    shop.compile()
    return shop.command("-c=shop.ATest", "-c=shop.BTest", "-c=shop.CartTest")


@pytest.mark.parametrize("default", DEFAULTS)
def test_changed_code_that_leaves_a_default_brings_the_others(fresh_shop, tmp_path, default):
    shop = fresh_shop.copy(tmp_path / "shop")
    command = with_setter(shop, default, "if (Mood.isTidy()) {}")
    shop.test(command=command)
    shop.edit("main/Mood", "true", "false")
    result = shop.test(command=command, status=1)
    assert (result["failures"], result["passes"]) == ([VICTIM], 2)
    assert f"shop.ATest#sets leaves the JVM's default {default} at" in result["reasons"][VICTIM]


@pytest.mark.parametrize("default", DEFAULTS)
def test_a_restored_default_is_nothing_to_tests_that_ran_apart(fresh_shop, tmp_path, default):
    shop = fresh_shop.copy(tmp_path / "shop")
    command = with_setter(shop, default)
    shop.test(command=shop.command("-c=shop.BTest", "-c=shop.CartTest"))
    assert shop.ran(command=command) == {"shop.ATest#sets"}


def test_a_harmless_leak_runs_the_others_once(fresh_shop, tmp_path):
    shop = fresh_shop.copy(tmp_path / "shop")
    command = with_setter(shop, restore="if (Mood.isTidy()) {}")
    shop.edit("test/BTest", "assertTrue(", "assertTrue(true || ")
    shop.test(command=command)
    shop.edit("main/Mood", "true", "false")
    assert VICTIM in shop.ran(command=command)
    assert shop.ran(command=command) == set()
    shop.edit("main/Mood", "false", '"x".isEmpty()')
    assert shop.ran(command=command) == {"shop.ATest#sets"}


def test_select_runs_all_when_a_method_no_longer_restores_a_default(fresh_shop, tmp_path):
    shop = fresh_shop.copy(tmp_path / "shop")
    coppice("record", "-o", "night", "--", *with_setter(shop), cwd=shop.root)
    shop.edit("test/ATest", "java.util.Locale.setDefault(before);", "")
    result = json.loads(coppice("select", "night", "--json", cwd=shop.root).stdout)
    assert "ATest.restores() changed, and used to set the JVM's default java.util.Locale" in (
        result["everything"] or ""
    )
