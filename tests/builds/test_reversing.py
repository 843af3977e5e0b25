"""order=reversed and `record --order`."""

import json
import zipfile

import jars
import pytest
from builds import mirrored, started, write_plan
from jvm import JUNIT4, QUICK_START, agent_flag, console, javac, join
from products import coppice, coppice_json

CATALOG = ["catalog.IsbnTest", "catalog.StocktakingTest", "catalog.ShelfTest"]
LENDING = ["lending.RoundTripTest", "lending.FineTableTest", "lending.DeskTest", "lending.OldFinesTest"]
RUNNERS = {
    "jupiter": console(*(f"--select-class={name}" for name in CATALOG)),
    "vintage": console(*(f"--select-class={name}" for name in LENDING)),
    "junit4": ["org.junit.runner.JUnitCore", *LENDING],
    "testng": [
        "org.testng.TestNG",
        "-usedefaultlisteners",
        "false",
        "-testclass",
        "notices.OutboxTest,notices.ReminderTest",
    ],
}


@pytest.mark.parametrize("runner", RUNNERS)
@pytest.mark.parametrize("planned", [False, pytest.param(True, marks=pytest.mark.slow)])
def test_all_but_a_declared_order_is_reversed(library, tmp_path, runner, planned):
    options = {"plan": write_plan(tmp_path / "plan")} if planned else {"out": tmp_path, "record": "time"}
    usual, backwards = (
        started(library.run(*RUNNERS[runner], flags=[agent_flag(order=order, **options)]).stdout)
        for order in ("usual", "reversed")
    )
    assert backwards == mirrored(usual) != usual


CACHE = """
public class Cache {
    static Object value;
    static Object get() { return value != null ? hit() : (value = load()); }
    static Object hit() { return value; }
    static Object load() { return new Object(); }
}
"""
CACHE_TESTS = {
    "ATest": "Cache.get();",
    "BTest": 'if (Cache.value == null && Boolean.getBoolean("strict")) throw new Error();'
    "if (Cache.value != null) Cache.get();",
}


@pytest.fixture(scope="module")
def cache(tmp_path_factory):
    """B reaches Cache.hit only after A, and with -Dstrict it fails without A."""
    root = tmp_path_factory.mktemp("cache")
    (root / "Cache.java").write_text(CACHE)
    for name, body in CACHE_TESTS.items():
        (root / f"{name}.java").write_text(
            f"public class {name} {{ @org.junit.Test public void t() {{ {body} }} }}"
        )
    classpath = join(javac([root / "Cache.java"], root / "target/classes"), jars.classpath(JUNIT4))
    tests = javac(sorted(root.glob("*Test.java")), root / "target/test-classes", classpath)
    return [
        *QUICK_START,
        "-cp",
        join(tests, classpath, "library.jar"),
        "org.junit.runner.JUnitCore",
        *CACHE_TESTS,
    ]


def test_both_orders_make_one_recording_and_name_what_depends_on_the_order(cache, tmp_path):
    result = coppice(
        "record", "--order", "both", "--json", "--", "java", "-Dstrict=true", *cache, cwd=tmp_path, status=1
    )
    report = json.loads(result.stdout)
    assert (report["total_tests"], report["jvms"], report["order_dependent"]) == (2, 2, ["BTest#t"])
    assert "in both orders" in result.stderr and result.stderr.count("-agentpath") == 2
    assert [path.suffix for path in (tmp_path / report["recording"]).iterdir()] == 2 * [".coppice"]


def test_a_build_without_tests_does_not_run_twice(tmp_path):
    assert coppice("record", "--order", "both", "--", "echo", "ran", cwd=tmp_path, status=1).stdout == "ran\n"


def test_diff_compares_a_night_with_those_of_its_order(cache, tmp_path):
    for night, order in enumerate(["usual", "reversed", "usual", "reversed"]):
        # With the same code and libraries, diff would put any difference down to chance.
        with zipfile.ZipFile(tmp_path / "library.jar", "w") as library:
            library.writestr("version", str(night))
        coppice("record", "-o", night, "--order", order, "--", "java", *cache, cwd=tmp_path)
    checks = ["--fail-on", "uncovered,paths,failed"]
    first = coppice_json("diff", 0, 1, *checks, cwd=tmp_path)
    assert [method["method"] for method in first["uncovered"]] == ["Cache.hit()"] and not first[
        "failed_checks"
    ]
    assert "opposite order" in coppice("diff", 0, 1, *checks, cwd=tmp_path).stdout
    for nights in ([0, 1, 2], [0, 1, 2, 3]):
        result = coppice_json("diff", *nights, *checks, cwd=tmp_path)
        assert (result["paths_lost"], result["paths_gained"], result["paths_unstable"]) == (0, 0, 0)
