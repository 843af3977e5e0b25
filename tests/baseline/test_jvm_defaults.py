"""A test that leaves a default of the JVM changed can fail any test after it."""

import shutil

import pytest
from jvm import javac
from products import coppice, coppice_json
from recordings import framed, text

VICTIM = "shop.BTest#minds"

# Another value for each, and what BTest expects.
DEFAULTS = {
    "java.util.Locale": ('java.util.Locale.forLanguageTag("tr")', '"I".toLowerCase().equals("i")'),
    "java.util.TimeZone": (
        'java.util.TimeZone.getTimeZone("Pacific/Chatham")',
        '!java.time.ZoneId.systemDefault().getId().contains("Chatham")',
    ),
}
NETWORK = {
    "java.net.CookieHandler": ("new java.net.CookieManager()", "java.net.CookieHandler.getDefault() == null"),
    "java.net.ProxySelector": ("null", "java.net.ProxySelector.getDefault() != null"),
    "java.net.Authenticator": (
        "new java.net.Authenticator() { protected java.net.PasswordAuthentication getPasswordAuthentication()"
        ' { return new java.net.PasswordAuthentication("me", new char[0]); } }',
        'java.net.Authenticator.requestPasswordAuthentication(null, 0, "", "", "") == null',
    ),
    "java.net.ResponseCache": (
        "new java.net.ResponseCache() {"
        " public java.net.CacheRequest put(java.net.URI u, java.net.URLConnection c) { return null; }"
        " public java.net.CacheResponse get(java.net.URI u, String m,"
        " java.util.Map<String, java.util.List<String>> h) { return null; } }",
        "java.net.ResponseCache.getDefault() == null",
    ),
}
UNSET = {"java.net.Authenticator"}  # Java 8 has no getter


def with_setter(shop, default="java.util.Locale", restore="{}"):
    """ATest sets the default and restores it. Gives a command that runs BTest after it."""
    other, expectation = (DEFAULTS | NETWORK)[default]
    shop.write("main/Mood", "class Mood { static boolean isTidy() { return true; } }")
    members = [
        f"final {default} before = {'null' if default in UNSET else f'{default}.getDefault()'};",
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
    result = coppice_json("select", "night", cwd=shop.root)
    assert "ATest.restores() changed, and used to set the JVM's default java.util.Locale" in (
        result["everything"] or ""
    )


@pytest.mark.parametrize("default", NETWORK)
@pytest.mark.parametrize("file, old, new", [("main/Mood", "true", "false"), ("test/ATest", "if (", "if (!")])
def test_a_default_of_the_network_brings_only_its_readers(fresh_shop, tmp_path, default, file, old, new):
    shop = fresh_shop.copy(tmp_path / "shop")
    command = with_setter(shop, default, "if (Mood.isTidy()) {}")
    shop.test(command=command)
    shop.edit(file, old, new)
    result = shop.test(command=command, status=1)
    assert (result["tests"], result["failures"]) == (["shop.ATest#sets", VICTIM], [VICTIM])
    assert f"reads the JVM's default {default}" in result["reasons"][VICTIM]


@pytest.mark.parametrize("call", ["java.net.CookieHandler.setDefault(this)", "setDefault(this)"])
def test_an_edit_that_starts_to_set_one_brings_its_readers(fresh_shop, tmp_path, call):
    shop = fresh_shop.copy(tmp_path / "shop")
    command = with_setter(shop, "java.net.CookieHandler")
    shop.write("main/Jar", "class Jar extends java.net.CookieManager { void install() { } }")
    shop.write("test/ATest", "class ATest { @Test void sets() { new Jar().install(); } }")
    shop.compile()
    shop.test(command=command)
    shop.edit("main/Jar", "{ }", f"{{ {call}; }}")
    result = shop.test(command=command, status=1)
    assert (result["tests"], result["failures"], result["passes"]) == (
        ["shop.ATest#sets", VICTIM],
        [VICTIM],
        1,
    )


def test_a_recording_without_their_readers_runs_everything(fresh_shop, tmp_path):
    shop = fresh_shop.copy(tmp_path / "shop")
    coppice("record", "-o", "night", "--", *with_setter(shop, "java.net.CookieHandler"), cwd=shop.root)
    shop.edit("test/ATest", "new java.net.CookieManager()", "null")
    assert not coppice_json("select", "night", cwd=shop.root)["everything"]
    new, old = (
        framed(b"\1" + text("observed") + text(f"branches,shared{more},libraries"))
        for more in (",network", "")
    )
    for file in (shop.root / "night").glob("*.coppice"):
        file.write_bytes(file.read_bytes().replace(new, old))
    assert "may now set a default" in coppice_json("select", "night", cwd=shop.root)["everything"]


CLIENT = """package client;
    public class Client {
        static final boolean HAS_COOKIES = java.net.CookieHandler.getDefault() != null;
        public static boolean hasCookies() { return HAS_COOKIES; }
    }"""
STARTER = """package client;
    public class Starter {
        public static void start() {
            java.util.concurrent.CompletableFuture.supplyAsync(Client::hasCookies).join();
        }
    }"""


def with_client(shop, directory):
    (directory / "src").mkdir(parents=True)
    (directory / "src/Client.java").write_text(CLIENT)
    (directory / "src/Starter.java").write_text(STARTER)
    shop.libraries = shutil.make_archive(directory, "zip", javac(directory / "src", directory / "classes"))
    shop.write(
        "test/CTest", "class CTest { @Test void later() { assertFalse(client.Client.hasCookies()); } }"
    )
    with_setter(shop, "java.net.CookieHandler", "if (Mood.isTidy()) {}")
    return shop.command(*(f"-c=shop.{name}Test" for name in ("A", "B", "C", "Cart")))


@pytest.mark.parametrize("how", ["leaks", "sets by reflection"])
def test_one_that_a_library_keeps_brings_its_later_users(fresh_shop, tmp_path, how):
    shop = fresh_shop.copy(tmp_path / "shop")
    command = with_client(shop, tmp_path / "client")
    if how != "leaks":
        kind = "java.net.CookieHandler.class"
        call = f'{kind}.getMethod("setDefault", {kind}).invoke(null, new java.net.CookieManager());'
        body = f"if (!Mood.isTidy()) {call}"
        shop.write("test/ATest", f"class ATest {{ @Test void sets() throws Exception {{ {body} }} }}")
    shop.write("test/BTest", "class BTest { @Test void first() { client.Client.hasCookies(); } }")
    shop.compile()
    shop.test(command=command)
    shop.edit("main/Mood", "true", "false")
    result = shop.test(command=command, status=1)
    assert result["failures"] == ["shop.CTest#later"]
    assert set(result["tests"]) == {"shop.ATest#sets", "shop.BTest#first", "shop.CTest#later"}


def test_one_that_a_library_reads_unasked_is_no_configuration_file(fresh_shop, tmp_path):
    shop = fresh_shop.copy(tmp_path / "shop")
    command = with_client(shop, tmp_path / "client")
    shop.write(
        "main/Mood", 'class Mood { static boolean isTidy() { return !new java.io.File("lazy").exists(); } }'
    )
    shop.write("test/BTest", "class BTest { @Test void first() { client.Starter.start(); } }")
    shop.compile()
    shop.test(command=command)
    (shop.root / "lazy").touch()
    result = shop.test(command=command, status=1)
    assert result["failures"] == ["shop.CTest#later"]
    assert set(result["tests"]) == {"shop.ATest#sets", "shop.BTest#first", "shop.CTest#later"}


def test_one_that_was_restored_brings_its_readers_when_the_setter_is_affected(fresh_shop, tmp_path):
    shop = fresh_shop.copy(tmp_path / "shop")
    command = with_setter(shop, "java.net.CookieHandler")
    shop.test(command=command)
    shop.edit("test/ATest", "new java.net.CookieManager()", "new java.net.CookieManager(null, null)")
    assert shop.ran(command=command) == {"shop.ATest#sets", VICTIM}
    assert shop.ran(command=command) == set()
