"""The agent records what the comments in programs/core say, under each framework."""

import shutil
from pathlib import Path

import jars
import pytest
from expectations import by_short_name, stated_in
from jvm import JUNIT4, JUNIT6, PARALLEL, agent_flag, console, java, join, recorded_tests
from products import coppice, coppice_json

SOURCES = Path(__file__).parent / "programs/core/test"
JUPITER = console("--select-package=jupiter", "--exclude-classname=.*(Launched|Everything)")
OLDER_CLASSES = ["four.PlainTest", "four.TableTest", "three.OldTest"]


def stated(*patterns):
    files = [file for pattern in patterns for file in SOURCES.glob(pattern)]
    return stated_in(*(file for file in files if file.stem not in ("HeirTest", "Everything")))


def record(program, out, *arguments, options=None, **settings):
    result = program.run(*arguments, flags=[agent_flag(out=out, **(options or {}))], **settings)
    assert "coppice" not in (result.stdout + result.stderr).lower()
    return by_short_name(recorded_tests(out))


@pytest.fixture(scope="module")
def jupiter(core, tmp_path_factory):
    out = tmp_path_factory.mktemp("recording")
    record(core, out, *JUPITER)
    return out


def test_jupiter(jupiter):
    assert by_short_name(recorded_tests(jupiter)) == stated("jupiter/*.java")


def test_one_file_for_one_jvm(jupiter):
    assert [file.suffix for file in jupiter.iterdir()] == [".coppice"]


def test_frames_have_their_packages(jupiter):
    paths = recorded_tests(jupiter)["jupiter.CallsTest#callbackThroughTestCode"]["paths"]
    assert ["app.Calls.around(java.lang.Runnable)", "app.Calls.a()"] in paths


def test_cost_holds_the_sleeps_of_all_rows(jupiter):
    tests = recorded_tests(jupiter)
    assert tests["jupiter.CallsTest#slow"]["cost_ms"] >= 50
    assert tests["jupiter.KindsTest#repeated"]["cost_ms"] >= 60


def test_class_set_up_and_declared_order_keep_the_class(jupiter):
    kept = coppice_json("reduce", jupiter)["tests"]
    assert [name for name in kept if "Lifecycle" in name] == [
        "jupiter.LifecycleTest#first",
        "jupiter.LifecycleTest#second",
    ]


def test_junit_6(core, tmp_path):
    assert record(core, tmp_path, *JUPITER, libraries=jars.classpath(JUNIT6)) == stated("jupiter/*.java")


def test_a_suite_counts_each_test_once(core, tmp_path):
    recorded = record(core, tmp_path, *console("--select-class=jupiter.Everything"))
    assert recorded == stated("jupiter/KindsTest.java", "jupiter/LifecycleTest.java")


def test_parallel_jupiter(core, tmp_path):
    recorded = record(core, tmp_path, *console("--select-package=parallel", *PARALLEL))
    assert recorded == stated("parallel/*.java")


def test_vintage(core, tmp_path):
    recorded = record(core, tmp_path, *console(*(f"--select-class={name}" for name in OLDER_CLASSES)))
    assert recorded == stated("four/*.java", "three/*.java")


@pytest.mark.parametrize("junit", [JUNIT4, "junit:junit:4.12", "junit:junit:4.11"])
def test_junit_4(core, tmp_path, junit):
    recorded = record(
        core, tmp_path, "org.junit.runner.JUnitCore", *OLDER_CLASSES, libraries=jars.classpath(junit)
    )
    assert recorded == stated("four/*.java", "three/*.java")


def test_junit_3(core, tmp_path):
    libraries = jars.classpath("junit:junit:3.8.2")
    recorded = record(core, tmp_path, "junit.textui.TestRunner", "three.OldTest", libraries=libraries)
    assert recorded == stated("three/*.java")


def test_tests_and_production_code_in_one_directory(core, tmp_path):
    for classes in (core.classes, core.test_classes):
        shutil.copytree(classes, tmp_path / "bin", dirs_exist_ok=True)
    java(agent_flag(out=tmp_path / "out"), "-cp", join(tmp_path / "bin", core.libraries), *JUPITER)
    assert by_short_name(recorded_tests(tmp_path / "out")) == stated("jupiter/*.java")


def run_from_jars(core, tmp_path, directory, **options):
    made = [
        Path(shutil.make_archive(tmp_path / directory / name, "zip", classes)).rename(
            tmp_path / directory / f"{name}.jar"
        )
        for name, classes in (("app", core.classes), ("checks", core.test_classes))
    ]
    flag = agent_flag(out=tmp_path / "out", tests=made[1], **options)
    java(flag, "-cp", join(*made, core.libraries), "org.junit.runner.JUnitCore", "three.OldTest")
    return by_short_name(recorded_tests(tmp_path / "out"))


def test_a_sibling_modules_jar_is_production_code(core, tmp_path):
    (tmp_path / "module/target/classes").mkdir(parents=True)
    assert run_from_jars(core, tmp_path, "module/target") == stated("three/*.java")


def test_include_reaches_into_any_jar_and_exclude_wins(core, tmp_path):
    recorded = run_from_jars(core, tmp_path, "lib", include="other:app", exclude="app.Faults")
    assert recorded["OldTest#testPasses"].paths == {"Calls.c()", "Calls.a()"}
    assert recorded["OldTest#testFails"].paths == {"Calls.c()"}


def test_time_only(core, tmp_path):
    recorded = record(
        core, tmp_path, "org.junit.runner.JUnitCore", "three.OldTest", options={"record": "time"}
    )
    assert {name: test.paths for name, test in recorded.items()} == dict.fromkeys(
        stated("three/*.java"), set()
    )
    assert "OldTest" not in coppice("show", tmp_path).stderr
