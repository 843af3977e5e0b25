"""What `coppice test` runs, and what it says."""

import os
import re
import shlex
import shutil
import subprocess
import zipfile

import pytest
import toolchains
from daily import ALL, LABEL, RATE, REGION, TILL, TOTAL
from jars import classpath
from jvm import JUNIT5, agent_flag, java, javac, make_jar
from products import AGENT, coppice


def test_nothing_runs_until_something_changes(shop):
    idle = shop.test()
    assert (idle["status"], idle["tests"], idle["total_tests"]) == (0, [], 5)
    assert "nothing to run" in idle["said"]
    shop.edit("main/Cart", "price * count", "count * price")
    result = shop.test()
    assert result["tests"] == [TOTAL] and "Cart.total(int,int) changed" in result["reasons"][TOTAL]
    assert "ran 1 of 5 tests; that saves about" in result["said"]
    assert "Cart.total(int,int) changed" in result["costliest_change"]
    assert shop.ran() == set()


def test_no_saving_is_claimed_for_work_that_only_renamed_tests_were_seen_to_need(fresh_shop, tmp_path):
    shop = fresh_shop.copy(tmp_path / "shop")
    shop.write(
        "main/Table", "class Table { static final int SUM = new java.util.Random(1).ints(9_999_999).sum(); }"
    )
    shop.write("test/ATest", "class ATest { @Test void old() { assertNotEquals(0, Table.SUM); } }")
    shop.compile()
    command = shop.command("-c=shop.ATest", "-c=shop.CartTest")
    shop.test(command=command)
    shop.edit("test/ATest", "old()", "renamed()")
    shop.edit("main/Cart", "return ", "new Object(); return ")
    result = shop.test(command=command)
    assert len(result["tests"]) == result["total_tests"] and "saves" not in result["said"]


def test_a_failure_stays_due_and_comes_first(shop):
    slow_and_wrong = "new java.util.Random(1).ints(20_000_000).sum()"
    shop.edit("main/Tax", "price / 10", slow_and_wrong)
    assert shop.test(status=1)["failures"] == [RATE]
    shop.edit("main/Cart", "name.trim()", "name.trim().intern()")
    assert shop.test(status=1)["tests"] == [RATE, LABEL]
    shop.edit("main/Tax", slow_and_wrong, "price / 10")
    assert shop.ran() == {RATE}


def test_new_tests_run_and_removed_ones_are_forgotten(shop):
    shop.edit("test/TaxTest", "void till()", "void counter()")
    result = shop.test()
    assert "shop.TaxTest#counter" in result["tests"] and not {LABEL, TOTAL} & set(result["tests"])
    assert result["total_tests"] == 5 and shop.ran() == set()


def test_a_new_test_of_another_module_on_the_class_path_is_not_this_ones(shop):
    def compile_sibling(tests):
        (shop.root / "sibling/src").mkdir(parents=True, exist_ok=True)
        source = f"package sibling; import org.junit.jupiter.api.Test; class CoreTest {{ {tests} }}"
        (shop.root / "sibling/src/CoreTest.java").write_text(source)
        return javac(shop.root / "sibling/src", shop.root / "sibling/target/test-classes", classpath(JUNIT5))

    shop.libraries = compile_sibling("@Test void old() {}")
    shop.test()
    compile_sibling("@Test void old() {} @Test void added() {}")
    result = shop.test()
    assert (result["tests"], result["total_tests"], result["still_due"]) == ([], len(ALL), 0)
    command = shop.command("--select-package=shop", "--select-package=sibling")
    assert shop.ran(command=command) == {"sibling.CoreTest#old", "sibling.CoreTest#added"}


def test_the_time_of_all_tests_includes_a_jvm_that_runs_for_the_first_time(shop):
    known, new = (shlex.join(map(str, shop.command(flags=flags))) for flags in ([], ["-Duser.language=tr"]))
    said = shop.test(command=["sh", "-c", f"{known} && {new}"])["said"]
    saving, whole = re.search(r"ran 5 of 10 tests; that saves about (.*) of (.*)", said).groups()
    assert saving != whole


def test_a_property_or_variable_selects_its_readers_and_is_not_stored(shop):
    command, environment = shop.command(flags=["-Dshop.region=south-secret"]), os.environ | {"OTHER": "1"}
    assert shop.ran(command=command, env=environment) == {REGION}
    environment["SHOP_TILL"] = "till-secret"
    assert shop.ran("--ignore", "env:SHOP_*", command=command, env=environment) == set()
    assert shop.ran(command=command, env=environment) == {TILL}
    assert not any(b"-secret" in file.read_bytes() for file in shop.baseline.rglob("*") if file.is_file())


def test_each_configuration_has_its_own_entries(shop):
    result = shop.test(command=shop.command(flags=["-Duser.language=tr"]))
    assert set(result["tests"]) == ALL and "user.language changed" in result["reasons"][RATE]
    assert shop.ran() == set()


def test_a_dependency_counts_by_its_contents(shop, tmp_path):
    def with_jar(name, entry):
        with zipfile.ZipFile(tmp_path / name, "w") as jar:
            jar.writestr(entry, "")
        shop.libraries = tmp_path / name
        return shop.test()

    assert "dependency rates-1.jar is new" in with_jar("rates-1.jar", "1")["reasons"][RATE]
    assert with_jar("rates-1.0.jar", "1")["tests"] == []
    assert set(with_jar("rates-2.jar", "2")["tests"]) == ALL


@pytest.mark.parametrize("flag", ["-javaagent:extra.jar=a:b", "-Xbootclasspath/a:missing.jar:extra.jar"])
def test_a_jar_in_the_options_counts_by_its_contents(shop, flag):
    source = shop.root / "Extra.java"

    def run(value, stamp):
        source.write_text(
            f"public class Extra {{ public static void premain(String a) {{ int n = {value}; }} }}"
        )
        with zipfile.ZipFile(shop.root / "extra.jar", "w") as jar:
            jar.writestr("META-INF/MANIFEST.MF", f"Premain-Class: Extra\nBuilt-By: {stamp}\n")
            jar.write(javac([source], shop.root / "extra") / "Extra.class", "Extra.class")
        return shop.ran(command=shop.command(flags=[flag]))

    assert [run(1, "a"), run(1, "b"), run(2, "b")] == [ALL, set(), ALL]


def test_the_port_of_intellijs_agent_is_no_change(shop, tmp_path):
    agent = {"Agent": "public class Agent { public static void premain(String port) {} }"}
    manifest = {"META-INF/MANIFEST.MF": "Premain-Class: ide.Agent\n"}
    jar = make_jar(tmp_path / "idea_rt.jar", "ide", agent, manifest)
    for port, expected in [(50001, ALL), (50002, set())]:
        assert shop.ran(command=shop.command(flags=["-ea", f"-javaagent:{jar}={port}:/ide/bin"])) == expected


@pytest.mark.parametrize(
    "load",
    [
        'System.loadLibrary("rate")',
        'System.load(new java.io.File(System.mapLibraryName("rate")).getAbsolutePath())',
    ],
)
@pytest.mark.parametrize("version", [None, pytest.param(8, marks=pytest.mark.slow)])
def test_a_native_library_of_the_checkout_serves_the_whole_jvm(shop, load, version):
    def build(rate):
        source = f"int Java_shop_BTest_rate(void) {{ return {rate}; }}"
        compiler = ["cc", "-shared", "-fPIC", "-x", "c", "-", "-o", f"librate{AGENT.suffix}"]
        subprocess.run(compiler, input=source, text=True, cwd=shop.root, check=True)

    shop.write("test/ATest", f"class ATest {{ @Test void loads() {{ {load}; }} }}")
    shop.write(
        "test/BTest", "class BTest { static native int rate(); @Test void t() { assertEquals(1, rate()); } }"
    )
    shop.compile("test")
    command = shop.command("-c=shop.ATest", "-c=shop.BTest", flags=["-Djava.library.path=."])
    command[0] = toolchains.jdk(version) / "bin/java" if version else command[0]
    build(1)
    assert shop.ran(command=command) and shop.ran(command=command) == set()
    build(2)
    result = shop.test(command=command, status=1)
    assert result["tests"] == ["shop.ATest#loads", "shop.BTest#t"] and result["failures"] == ["shop.BTest#t"]


def test_a_property_that_a_library_sets_is_shared_only_with_the_projects_own_readers(shop, tmp_path):
    (tmp_path / "Boot.java").write_text(
        """package lib; public class Boot {
            public static void run() {
                System.setProperty("shop.region", "" + System.getProperties().size());
            }
        }"""
    )
    library = shutil.make_archive(tmp_path / "boot", "zip", javac([tmp_path / "Boot.java"], tmp_path / "lib"))
    start = 'Class.forName("lib.Boot").getMethod("run").invoke(null);'
    for name, call in ("A", 'Cart.label("")'), ("B", "Tax.on(1)"):
        shop.write(
            f"test/{name}Test",
            f"class {name}Test {{ @Test void t() throws Exception {{ {start} {call}; }} }}",
        )
    shop.compile("test")
    shop.libraries = library
    command = shop.command()
    shop.test(command=command)
    shop.edit("main/Cart", "name.trim()", "name.trim().intern()")
    rules = shop.test(command=command)["rules"]
    assert rules[REGION] == "shared-state" and rules.get("shop.BTest#t") in (None, "earlier-writer")


def test_a_new_write_brings_its_readers_before_success(shop):
    shop.write("test/ATest", 'class ATest { @Test void first() { Cart.label(""); } }')
    shop.compile("test")
    command = shop.command("-c=shop.ATest", "-c=shop.CartTest", "-c=shop.TaxTest")
    assert shop.ran(command=command) == {"shop.ATest#first"}
    # By reflection, so that the class files do not show the write.
    write = 'Class.forName("shop.".concat("Tax")).getField("exe".concat("mpt")).set(null, true); Tax.on(1);'
    shop.edit("test/ATest", 'first() { Cart.label("");', f"first() throws Exception {{ {write}")
    assert shop.test(command=command, status=1)["failures"] == [RATE]


def test_a_new_write_to_an_ignored_field_brings_no_reader_until_it_counts_again(shop):
    shop.edit("test/CartTest", "label() {", "label() { Tax.exempt = false;")
    result = shop.test("--ignore", "field:*.Tax.exempt")
    assert (result["tests"], result["passes"]) == ([LABEL], 1)
    assert shop.ran("--ignore", "field:*.Tax.exempt") == set()
    assert RATE in shop.ran()


@pytest.mark.parametrize(("home", "passes"), [("TaxTest", 1), ("NewTest", 1), ("CartTest", 2)])
def test_a_new_reader_meets_a_writer_and_at_once_if_its_class_suggests_that(shop, home, passes):
    shop.write("test/ATest", "class ATest { @Test void exempts() { Tax.exempt = true; } }")
    shop.write("test/NewTest", "class NewTest {}")
    shop.edit("test/TaxTest", "assertEquals(5, Tax.on(50))", "assertEquals(0, Tax.on(0))")
    command = shop.command(*(f"-c=shop.{name}Test" for name in ("A", "Cart", "New", "Tax")))
    shop.test("--all", command=command)
    shop.edit(f"test/{home}", "Test {", "Test { @Test void taxes() { assertEquals(5, Tax.on(50)); }")
    result = shop.test(command=command, status=1)
    assert (result["failures"], result["passes"]) == ([f"shop.{home}#taxes"], passes)
    assert result["rules"] == {"shop.ATest#exempts": "new-sharing", f"shop.{home}#taxes": "new-test"}


def test_an_edit_is_followed_in_code_that_fills_a_cache(shop):
    """Only the edit shows the new default, and with several layers the cache is looked at first."""
    memo = "static final java.util.Map<Integer, Integer> MEMO = new java.util.HashMap<>();"
    body = "static int of(int key) { if (key < 0) key = 0; MEMO.putIfAbsent(key, key); return key; }"
    shop.write("main/Memo", f"class Memo {{ {memo} {body} }}")
    tests = "".join(f"@Test void m{i}() {{ Memo.of({i % 2}); }}" for i in range(100))
    shop.write("test/MemoTest", f"class MemoTest {{ {tests} }}")
    shop.compile()
    assert len(shop.ran("--all")) == len(ALL) + 100
    shop.edit("main/Tax", "price / 10", "price * 2 / 20")
    assert shop.ran() == {RATE}
    shop.edit("main/Memo", "return key;", "java.util.Locale.setDefault(java.util.Locale.US); return key;")
    assert shop.ran() >= ALL


def test_a_pool_stays_one_in_a_run_of_few_tests(shop):
    soft = "java.lang.ref.SoftReference"
    pool = f"static final {soft}<int[]> POOL = new {soft}<>(new int[1]);"
    shop.write("main/Pool", f"class Pool {{ {pool} static void use() {{ POOL.get()[0]++; }} }}")
    tests = "".join(f"@Test void p{i}() {{ Pool.use(); }}" for i in range(10))
    tests += '@Test void both() { Pool.use(); Tax.on(1); Cart.label(""); }'
    tests += "@Test void taxed() { Pool.use(); Tax.on(1); }"
    shop.write("test/PoolTest", f"class PoolTest {{ {tests} }}")
    shop.compile()
    shop.test("--all")
    shop.edit("main/Tax", "price / 10", "price * 2 / 20")
    assert shop.ran() == {RATE, "shop.PoolTest#both", "shop.PoolTest#taxed"}
    shop.edit("main/Cart", "name.trim()", "name.trim().trim()")
    assert shop.ran() == {LABEL, "shop.PoolTest#both"}


def test_a_budget_leaves_the_rest_due(shop):
    shop.edit("main/Cart", "price * count", "count * price")
    shop.edit("main/Tax", "price / 10", "price * 2 / 20")
    first = shop.test("--budget", "0.0001%")
    assert first["still_due"] == 2 - len(first["tests"]) > 0 and "still due" in first["said"]
    assert shop.ran() == {TOTAL, RATE} - set(first["tests"])


def test_kept_and_named_tests_run(shop):
    assert shop.ran("--keep", "*#label") == {LABEL}
    assert shop.ran(command=shop.command("-c=shop.CartTest", flags=["-Dtest=CartTest"])) == {LABEL, TOTAL}
    assert shop.ran(command=shop.command(flags=["-Dtest=!Slow*"])) == set()


def test_some_rows_do_not_clear_a_test(shop):
    shop.edit("main/Cart", "price * count", "count == 3 ? 0 : price * count")
    assert shop.ran(command=shop.command("--select-iteration=method:shop.CartTest#total(int)[0]")) == {TOTAL}
    assert shop.test(status=1)["failures"] == [TOTAL]


@pytest.mark.parametrize(
    "fails_in", ["@Test void clock()", "@Test void clock() {} @BeforeAll static void all()"]
)
def test_all_names_what_selection_would_have_missed(shop, fails_in):
    body = 'assertTrue(new java.io.File("open").exists());'
    shop.write("test/OpenTest", f"class OpenTest {{ {fails_in} {{ {body} }} }}")
    shop.compile("test")
    (shop.root / "open").touch()
    assert shop.test("--all")["missed"] == []
    (shop.root / "open").unlink()
    result = shop.test("--all", "--ignore", "open", status=1)
    assert [name.partition("#")[0] for name in result["missed"]] == ["shop.OpenTest"]
    assert "selection would have missed" in result["said"]
    assert shop.test("--ignore", "open", status=1)["failures"] == result["failures"]


def test_a_test_that_leaves_the_jvm_stays_due(shop):
    start = 'new ProcessBuilder("true").start().waitFor();'
    shop.write("test/ToolTest", f"class ToolTest {{ @Test void starts() throws Exception {{ {start} }} }}")
    shop.compile("test")
    assert shop.ran() == shop.ran() == {"shop.ToolTest#starts"}
    assert shop.ran("--ignore", "program:true") == set()


def test_the_agents_flag_does_the_same(shop):
    def run():
        result = java(*shop.command(flags=[agent_flag(baseline=shop.baseline)])[4:], cwd=shop.root)
        assert result.returncode == 0
        return result

    run()
    shop.edit("main/Cart", "name.trim()", "name.trim().intern()")
    result = run()
    assert "coppice: 1 of 5 tests due" in result.stderr and " 1 tests successful" in result.stdout
    assert "coppice: 0 of 5 tests due" in run().stderr


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--budget", "soon"], "--budget needs a time"),
        (["--budget", "1m", "--all"], "--all cannot stand beside it"),
        (["--baseline", "src"], "src holds other files"),
        (["--agent", "record=paths"], "--agent cannot set 'record'"),
        (["--from", "nowhere"], "nowhere"),
    ],
)
def test_bad_options_are_refused_before_the_command_runs(shop, options, message):
    assert message in coppice("test", *options, "--", "touch", "ran", cwd=shop.root, status=2).stderr
    assert not (shop.root / "ran").exists()


def test_the_commands_failure_wins(shop):
    assert shop.test(command=["sh", "-c", "exit 7"], status=7)["status"] == 7
    assert "no test ran" in shop.test(command=["true"])["said"]
