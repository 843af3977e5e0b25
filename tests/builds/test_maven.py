"""Real Maven over samples/library."""

import json
import subprocess

import pytest
from builds import (
    ALL_TESTS,
    FIRST_TIER,
    MAVEN,
    OLD_SUREFIRE,
    QUICK_MAVEN,
    SECOND_TIER,
    copy_library,
    in_order,
    mirrored,
    started,
    write_plan,
)
from jvm import recorded_tests
from products import coppice

SUREFIRES = {"3.6": [], "3.5": ["-Dsurefire.version=3.5.6"], "2.22": OLD_SUREFIRE}
FORKS = {"none": ["-DforkCount=0"], "four": ["-DforkCount=4"], "fresh": ["-DreuseForks=false"]}


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    return copy_library(tmp_path_factory.mktemp("maven") / "my library")


def maven(project, *arguments, goals=("test",), **options):
    return coppice(*arguments, "--", *MAVEN, *goals, cwd=project, env=QUICK_MAVEN, **options)


def paths_of(*recordings):
    return {name: sorted(test["paths"]) for name, test in recorded_tests(*recordings).items()}


@pytest.fixture(scope="module")
def serial(project):
    result = maven(project, "record", "-o", "../serial")
    assert sorted(started(result.stdout)) == ALL_TESTS
    return paths_of(project.parent / "serial")


def test_it_records_every_module(serial):
    assert sorted(serial) == ALL_TESTS
    lend = [
        "lending.Desk.lend(java.lang.String)",
        "catalog.Shelf.take(java.lang.String)",
        "catalog.Isbn.normalize(java.lang.String)",
    ]
    assert lend in serial["lending.DeskTest#lendsNothingElse"]
    assert serial["notices.ReminderTest#counts"] == [["notices.Reminder.count(int)"]]


@pytest.mark.parametrize(
    "surefire", ["2.22", *(pytest.param(v, marks=pytest.mark.slow) for v in ("3.5", "3.6"))]
)
def test_it_runs_the_plan_in_order(project, tmp_path, surefire):
    result = maven(project, "run", write_plan(tmp_path / "plan"), goals=["test", *SUREFIRES[surefire]])
    assert started(result.stdout) == in_order(FIRST_TIER)
    assert "12 of the 12 planned, in order" in result.stderr and "Corrupted" not in result.stdout


@pytest.mark.slow
@pytest.mark.parametrize("surefire", ["2.22", "3.6"])
@pytest.mark.parametrize("forks", FORKS)
def test_forks_change_neither_the_recording_nor_the_plan(project, serial, tmp_path, surefire, forks):
    goals = ["test", *SUREFIRES[surefire], *FORKS[forks]]
    maven(project, "record", "-o", tmp_path / "recording", goals=goals)
    assert paths_of(tmp_path / "recording") == serial
    order = started(maven(project, "run", write_plan(tmp_path / "plan"), goals=goals).stdout)
    expected = in_order(FIRST_TIER)
    if forks == "four":  # classes run side by side, each in its own order
        order, expected = (sorted(tests, key=lambda test: test.split("#")[0]) for tests in (order, expected))
    assert order == expected


@pytest.mark.slow
@pytest.mark.parametrize("surefire", ["2.22", "3.6"])
def test_the_rest_and_an_empty_plan(project, tmp_path, surefire):
    goals = ["test", *SUREFIRES[surefire]]
    rest = maven(project, "run", write_plan(tmp_path / "plan"), "--rest", goals=goals)
    assert started(rest.stdout) == in_order(SECOND_TIER)
    nothing = write_plan(tmp_path / "nothing", "".join(f"skip {test}\n" for test in ALL_TESTS))
    result = maven(project, "run", nothing, goals=goals)
    assert started(result.stdout) == [] and "as planned" in result.stderr


@pytest.mark.slow
def test_skipped_tests_are_not_silently_green(project, tmp_path):
    result = maven(project, "run", write_plan(tmp_path / "plan"), goals=["test", "-DskipTests"], status=1)
    assert "BUILD SUCCESS" in result.stdout and "no test ran, though 12 planned" in result.stderr


@pytest.mark.slow
def test_failsafe_and_jacoco(serial, tmp_path):
    goals = ["verify", "-Pcoverage"]
    plain, project = copy_library(tmp_path / "plain"), copy_library(tmp_path / "recorded")
    subprocess.run([*MAVEN, *goals], cwd=plain, env=QUICK_MAVEN, check=True, capture_output=True)
    maven(project, "record", "-o", tmp_path / "recording", goals=goals)
    paths = paths_of(tmp_path / "recording")
    assert ["catalog.Shelf.size()"] in paths.pop("catalog.DeliveryIT#shelvesValidBooks")
    assert paths == serial
    for module in FIRST_TIER:
        coverage = f"{module}/target/site/jacoco/jacoco.csv"
        assert (project / coverage).read_text() == (plain / coverage).read_text()


@pytest.mark.slow
def test_a_module_that_replaces_the_agents_variable_is_named(tmp_path):
    project = copy_library(tmp_path / "library")
    pom = project / "catalog/pom.xml"
    variable = "<environmentVariables><JAVA_TOOL_OPTIONS>-Xss2m</JAVA_TOOL_OPTIONS></environmentVariables>"
    pom.write_text(pom.read_text().replace("<argLine>", variable + "<argLine>"))
    assert json.loads(maven(project, "record", "--json", status=1).stdout)["unseen_modules"] == ["catalog"]


@pytest.mark.slow
def test_an_excludes_file(project, tmp_path):
    skipped = in_order(SECOND_TIER)
    plan = write_plan(tmp_path / "plan", "".join(f"skip {test}\n" for test in skipped))
    coppice("filter", plan, "--format", "surefire", "-o", tmp_path / "excludes")
    command = [*MAVEN, "test", f"-Dsurefire.excludesFile={tmp_path / 'excludes'}"]
    result = subprocess.run(command, cwd=project, env=QUICK_MAVEN, check=True, capture_output=True, text=True)
    assert sorted(started(result.stdout)) == sorted(in_order(FIRST_TIER))


@pytest.mark.slow
@pytest.mark.parametrize(("surefire", "modules"), [("3.6", ["catalog", "lending"]), ("2.22", FIRST_TIER)])
def test_both_orders(project, tmp_path, surefire, modules):
    """Under 3.6 TestNG sorts the classes again, so only their methods are sure to be reversed."""
    goals = ["test", *SUREFIRES[surefire]]
    result = maven(project, "record", "--order", "both", "-o", tmp_path / "out", goals=goals)
    usual, backwards = map(started, result.stdout.split("BUILD SUCCESS")[:2])
    assert sorted(usual) == ALL_TESTS
    for module in modules:
        assert [t for t in backwards if t.startswith(module)] == mirrored(
            t for t in usual if t.startswith(module)
        )
    assert "the rows and repeats of one method are one test" in result.stderr


@pytest.mark.slow
def test_asking_for_a_test_that_the_plan_skips_names_the_plan(project, tmp_path):
    goals = ["test", "-pl", "catalog", "-Dtest=ShelfTest#startsEmpty"]
    result = maven(project, "run", write_plan(tmp_path / "plan"), goals=goals, status=1)
    assert (
        "the plan left out every test" in result.stderr and "catalog.ShelfTest#startsEmpty" in result.stderr
    )
