"""-agentpath:...=plan=FILE on each framework, judged by what the tests themselves print."""

import jars
import pytest
from builds import FIRST_TIER, SECOND_TIER, started, write_plan
from jvm import JUNIT4, JUNIT5, JUNIT6, Program, agent_flag, console, javac, recorded_tests
from products import coppice_json

CATALOG = ["catalog.IsbnTest", "catalog.StocktakingTest", "catalog.ShelfTest"]
LENDING = ["lending.RoundTripTest", "lending.FineTableTest", "lending.DeskTest", "lending.OldFinesTest"]
NOTICES = ["notices.OutboxTest", "notices.ReminderTest"]
TESTNG_RAN_NOTHING = 8
TESTNG_ENGINE = "org.junit.support:testng-engine:1.1.0"


def platform(classes):
    return console(*(f"--select-class={name}" for name in classes))


def junit4(classes):
    return ["org.junit.runner.JUnitCore", *classes]


def run_testng(classes):
    return ["org.testng.TestNG", "-usedefaultlisteners", "false", "-testclass", ",".join(classes)]


def starts(program, command, plan, coordinates=(), **options):
    libraries = jars.classpath(*coordinates) if coordinates else None
    result = program.run(*command, flags=[agent_flag(plan=plan, **options)], libraries=libraries)
    passing = (0, TESTNG_RAN_NOTHING) if "shard" in options else (0,)
    assert result.returncode in passing and "coppice:" not in result.stderr, result.stdout + result.stderr
    return started(result.stdout)


def slow(*values):
    return pytest.param(*values, marks=pytest.mark.slow)


RUNNERS = [
    ("catalog", platform(CATALOG), ()),
    ("lending", platform(LENDING), ()),
    ("lending", junit4(LENDING), ()),
    ("notices", run_testng(NOTICES), ()),
    slow("catalog", platform(CATALOG), [JUNIT5]),
    slow("lending", platform(LENDING), [JUNIT5]),
    slow("lending", junit4(LENDING), ["junit:junit:4.12"]),
    slow("lending", junit4(LENDING), ["junit:junit:4.11"]),
    slow("notices", run_testng(NOTICES), ["org.testng:testng:7.4.0"]),
    slow("notices", run_testng(NOTICES), ["org.testng:testng:6.14.3"]),
    slow("notices", platform(NOTICES), [JUNIT6, TESTNG_ENGINE, "org.testng:testng:7.12.0"]),
]


@pytest.mark.parametrize(("module", "command", "coordinates"), RUNNERS)
def test_both_tiers_start_in_the_plans_order(library, tmp_path, module, command, coordinates):
    plan = write_plan(tmp_path / "plan")
    assert starts(library, command, plan, coordinates) == FIRST_TIER[module]
    assert starts(library, command, plan, coordinates, rest="on") == SECOND_TIER[module]


@pytest.mark.slow
@pytest.mark.parametrize(("module", "command", "coordinates"), RUNNERS)
def test_every_test_is_in_exactly_one_shard(library, tmp_path, module, command, coordinates):
    plan = write_plan(tmp_path / "plan")
    shards = [starts(library, command, plan, coordinates, shard=f"{k}/3") for k in (1, 2, 3)]
    assert sorted(sum(shards, [])) == sorted(FIRST_TIER[module])


def test_an_unknown_class_runs_first(library, tmp_path):
    plan = write_plan(tmp_path / "plan", "run lending.RoundTripTest#leaves\n")
    order = starts(library, junit4(["lending.RoundTripTest", "lending.OldFinesTest"]), plan)
    assert [test.split("#")[0] for test in order] == 3 * ["lending.OldFinesTest"] + 2 * [
        "lending.RoundTripTest"
    ]


@pytest.mark.parametrize("runner", [platform, junit4, run_testng])
def test_a_launcher_inside_a_test_is_left_alone(edge, tmp_path, runner):
    skips = "".join(f"skip edge.Launching${name}#a\n" for name in ("Jupiter", "Four", "Ng"))
    plan = write_plan(tmp_path / "plan", skips)
    assert starts(edge, runner(["edge.Launching"]), plan) == ["edge.Launching#launches"]


def test_suites_class_templates_and_factories(edge, tmp_path):
    entries = """
        run edge.Shapes$Factories#b
        run edge.Shapes$Template#c
        run edge.Shapes$Template#a
        skip edge.Shapes$Template#b
        skip edge.Shapes$Factories#a
        skip edge.Shapes$Dropped#a
    """
    order = starts(edge, platform(["edge.Shapes$PlatformSuite"]), write_plan(tmp_path / "plan", entries))
    assert order == ["edge.Shapes$Factories#b", "edge.Shapes$Template#c", "edge.Shapes$Template#a"]


@pytest.mark.parametrize(
    "runner", [lambda names: ["junit.textui.TestRunner", *names], junit4, slow(platform)]
)
def test_junit3_suites_with_decorators_and_adapters(edge, tmp_path, runner):
    entries = """
        run edge.Shapes$Four#b
        run edge.Shapes$Three#testC
        run edge.Shapes$Three#testA
        skip edge.Shapes$Three#testB
        skip edge.Shapes$Four#a
    """
    order = starts(edge, runner(["edge.Shapes$OldSuite"]), write_plan(tmp_path / "plan", entries))
    assert order == ["edge.Shapes$Four#b", "edge.Shapes$Three#testC", "edge.Shapes$Three#testA"]


def test_testng_classes_that_depend_on_each_other_stay_together(edge, tmp_path):
    plan = write_plan(
        tmp_path / "plan", "run edge.Ng$Needing#reads\nskip edge.Ng$Needed#opens\nskip edge.Ng$Free#a\n"
    )
    command = run_testng(["edge.Ng$Free", "edge.Ng$Needed", "edge.Ng$Needing"])
    assert starts(edge, command, plan) == ["edge.Ng$Needed#opens", "edge.Ng$Needing#reads"]
    assert starts(edge, command, plan, rest="on") == ["edge.Ng$Free#a"]


@pytest.mark.parametrize(
    ("runner", "coordinates"),
    [
        (run_testng, ["org.testng:testng:7.12.0"]),
        slow(run_testng, ["org.testng:testng:7.4.0"]),
        slow(run_testng, ["org.testng:testng:6.14.3"]),
        slow(platform, [JUNIT6, TESTNG_ENGINE, "org.testng:testng:7.12.0"]),
    ],
)
def test_testng_is_recorded(edge, tmp_path, runner, coordinates):
    command = runner(["edge.Ng$Outcomes", "edge.Ng$Needed", "edge.Ng$Needing", "edge.Ng$Free"])
    edge.run(*command, flags=[agent_flag(out=tmp_path)], libraries=jars.classpath(*coordinates))
    tests = {name.removeprefix("edge.Ng$"): test for name, test in recorded_tests(tmp_path).items()}
    assert {name: test["outcome"] for name, test in tests.items() if test["complete"]} == {
        "Outcomes#rows": "passed",
        "Outcomes#fails": "failed",
        "Outcomes#skips": "aborted",
        "Outcomes#flaky": "passed",
        "Needed#opens": "passed",
        "Needing#reads": "passed",
        "Free#a": "passed",
    }
    own_paths = sorted(path for path in tests["Outcomes#rows"]["paths"] if path != ["edge.Log.classSetUp()"])
    assert own_paths == [["edge.Log.methodSetUp()"], ["edge.Log.provide()"], ["edge.Log.row()"]]
    assert "edge.Ng$Outcomes#flaky" in coppice_json("reduce", tmp_path)["tests"]


def test_names_that_only_other_languages_can_write(tmp_path):
    """Compiles placeholders, then patches names of the same length into the class file."""
    names = ["adds, then *removes*", "adds", 'says "#1" \U0001f332', "ends in a space "]
    # In a class file an emoji is a pair of three-byte surrogates.
    encoded = [name.replace("\U0001f332", "\ud83c\udf32").encode("utf-8", "surrogatepass") for name in names]
    holders = [chr(ord("w") + i) * len(name) for i, name in enumerate(encoded)]
    methods = "".join(
        f'@org.junit.Test public void {h}() {{ System.out.println("started Odd#{i}"); }}'
        for i, h in enumerate(holders)
    )
    (tmp_path / "Odd.java").write_text(f"public class Odd {{ {methods} }}")
    libraries = jars.classpath(JUNIT6, JUNIT4)
    class_file = javac(tmp_path, tmp_path / "target/test-classes", libraries) / "Odd.class"
    for holder, name in zip(holders, encoded, strict=True):
        class_file.write_bytes(class_file.read_bytes().replace(holder.encode(), name))

    entries = f"run Odd#{names[3]}\nrun Odd#{names[2]}\nrun Odd#{names[0]}\nskip Odd#{names[1]}\n"
    program = Program(tmp_path, libraries)
    for runner in (junit4, platform):
        assert starts(program, runner(["Odd"]), write_plan(tmp_path / "plan", entries)) == [
            "Odd#3",
            "Odd#2",
            "Odd#0",
        ]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"plan": "absent.plan"}, "absent.plan"),
        ({"plan": __file__}, "not a Coppice plan"),
        ({"plan": __file__, "shard": "3/2"}, "option shard needs K/N"),
        ({"out": "recording", "rest": "on"}, "need plan=FILE"),
    ],
)
def test_a_bad_plan_stops_the_jvm_with_one_line(library, options, message):
    result = library.run(*junit4(LENDING), flags=[agent_flag(**options)])
    assert result.returncode != 0 and result.stdout == ""
    assert message in result.stderr and result.stderr.count("\n") == 1
