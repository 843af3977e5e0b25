"""Each scope has the branches that it took, as the programs' comments state them."""

import re
from pathlib import Path

import jars
import pytest
from branches import ENTRY, HANDLER, Branches
from generated import write_program
from jvm import JUNIT4, JUNIT5, PARALLEL, Program, agent_flag, console, recorded_tests
from random_methods import LENIENT, Method
from toolchains import jdk

PROGRAMS = Path(__file__).parent / "programs"
SOURCES = PROGRAMS / "branches"
JUNIT_CORE = "org.junit.runner.JUnitCore"
MOCKITO = "org.mockito:mockito-core:5.24.0"
JACOCO = "org.jacoco:org.jacoco.agent:0.8.16:runtime"


def source_of(class_name):
    (file,) = SOURCES.glob(f"*/{class_name.split('$')[0].replace('.', '/')}.java")
    return file.read_text()


def name_of(branch):
    lines = source_of(branch.class_name).splitlines()
    ends = [branch.line] if branch.kind == HANDLER else [branch.line, branch.target_line]
    return ">".join(lines[line - 1].rpartition("// ")[2].strip() for line in ends)


def named(branches):
    return {name_of(branch) for branch in branches if branch.kind != ENTRY}


def assert_as_stated(recorded, class_name):
    found = re.findall(r"// took:(.*)\n.*@(\w+).*\n.*void (\w+)", source_of(class_name))
    stated = {
        f"{class_name}#{method}" if annotation == "Test" else class_name: set(took.split())
        for took, annotation, method in found
    }
    assert stated and {scope: named(recorded.taken[scope]) for scope in stated} == stated


@pytest.fixture(scope="module")
def program(tmp_path_factory):
    return Program.build(SOURCES, tmp_path_factory.mktemp("branches"), JUNIT5)


def record(program, out, *flags, **options):
    flags = [agent_flag(out=out), *flags]
    run = program.run(JUNIT_CORE, "checks.ChoicesTest", "checks.CounterTest", flags=flags, **options)
    assert (run.returncode, run.stderr) == (0, ""), run.stdout
    return Branches(out)


@pytest.fixture(scope="module")
def recorded(program):
    return record(program, program.root / "out")


def test_the_stated_branches(recorded):
    assert_as_stated(recorded, "checks.ChoicesTest")
    assert recorded.unknown == set()


def test_each_initializer_has_its_own(recorded):
    assert named(recorded.taken["app.Choices$Table.<clinit>"]) == {"stored>nothing", "negative>plus"}
    assert named(recorded.taken["app.Choices$Inner.<clinit>"]) == {"negative>minus"}


def assert_the_loop_is_shared_out(recorded):
    for parity in ("odd", "even"):
        taken = {one for one in recorded.taken[f"checks.CounterTest#{parity}"] if one.method == "run()V"}
        assert named(taken) - {"idle>idle"} == {"idle>stop", "stop>parity", f"parity>{parity}"}
        assert ENTRY not in {branch.kind for branch in taken}


def test_a_loop_that_outlives_a_test(recorded):
    assert_the_loop_is_shared_out(recorded)


def test_jacoco_changes_neither_blocks_nor_branches(program, recorded, tmp_path):
    jacoco = f"-javaagent:{jars.resolve(JACOCO)[0]}=destfile={tmp_path}/exec,includes=app.*:checks.*"
    beside = record(program, tmp_path / "out", jacoco)
    assert b"app/Choices" in (tmp_path / "exec").read_bytes()
    assert {method: set(versions) for method, versions in beside.blocks.items()} == {
        method: set(versions) for method, versions in recorded.blocks.items()
    }
    assert_as_stated(beside, "checks.ChoicesTest")


def test_a_class_that_mockito_retransforms(tmp_path):
    tests = """
        @org.junit.Test public void aPlain() { new app.Gate().open(1); }
        @org.junit.Test public void bSpy() { org.mockito.Mockito.spy(new app.Gate()).open(0); }
        @org.junit.Test public void cPlain() { new app.Gate().open(1); }"""
    gate = "public int open(int x) { if (x > 0)\n return 1;\n return 0; }"
    program = Program.build(
        write_program(tmp_path, {"Gate": gate}, tests), tmp_path, JUNIT4, MOCKITO, release=11
    )
    flags = [agent_flag(out="out"), f"-javaagent:{jars.resolve(MOCKITO)[0]}"]
    run = program.run(JUNIT_CORE, "checks.GeneratedTest", flags=flags)
    assert run.returncode == 0, run.stdout
    recorded = Branches(tmp_path / "out")
    for test, line in (("aPlain", 2), ("bSpy", 3), ("cPlain", 2)):
        lines = {one.target_line for one in recorded.taken[f"checks.GeneratedTest#{test}"]}
        assert lines == {1, line}
    assert len(recorded.blocks["app.Gate", "open(I)I"]) == 1


@pytest.mark.parametrize(("name", "unknown"), [("SideBySideTest", 0), ("StrayThreadTest", 2)])
def test_parallel_tests(program, tmp_path, name, unknown):
    run = program.run(
        *console(f"--select-class=parallel.{name}", *PARALLEL), flags=[agent_flag(out=tmp_path)]
    )
    assert run.returncode == 0, run.stdout
    assert_as_stated(Branches(tmp_path), f"parallel.{name}")
    assert len(Branches(tmp_path).unknown) == unknown
    assert all(test["complete"] for test in recorded_tests(tmp_path).values())


def test_long_methods(tmp_path):
    def method(count):
        cases = "".join(f"if (x == {100 + i}) x = other(x);\n" for i in range(count))
        return f"static int other(int x) {{ return 0; }} public static int run(int x) {{ {cases} return x; }}"

    calls = {"wide": "app.Wide.run(399)", "crowded": "app.Crowded.run(399)"}
    tests = "".join(f"@org.junit.Test public void {name}() {{ {call}; }}" for name, call in calls.items())
    sources = write_program(tmp_path, {"Wide": method(300), "Crowded": method(4000)}, tests)
    run = Program.build(sources, tmp_path, JUNIT4).run(
        JUNIT_CORE, "checks.GeneratedTest", flags=[agent_flag(out="out")]
    )
    assert (run.returncode, run.stderr) == (0, "")
    recorded = Branches(tmp_path / "out")
    assert len(recorded.taken["checks.GeneratedTest#wide"]) == 1 + 300
    assert recorded.unknown == {"checks.GeneratedTest#crowded"}
    assert all(test["complete"] for test in recorded_tests(tmp_path / "out").values())


def test_more_branches_than_one_page_holds(tmp_path):
    """Each class has 14,010, so the third crosses the range of a short, and the fifth the page."""
    cases = "".join(f"if (x == {i}) y++;" for i in range(700))
    body = "".join(f"public static int m{i}(int x, int y) {{ {cases} return y; }}" for i in range(10))
    names = [f"Big{i}" for i in range(6)]
    tests = "".join(
        f"@org.junit.Test public void t{name}{x}() {{ app.{name}.m9({x}, 0); }}"
        for name in names
        for x in (1, 2)
    )
    sources = write_program(tmp_path, dict.fromkeys(names, body), tests)
    run = Program.build(sources, tmp_path, JUNIT4).run(
        JUNIT_CORE, "checks.GeneratedTest", flags=[agent_flag(out="out"), "-Xcheck:jni"]
    )
    assert (run.returncode, run.stderr) == (0, "") and "WARNING" not in run.stdout
    recorded = Branches(tmp_path / "out")
    for name in names:
        one, other = (recorded.taken[f"checks.GeneratedTest#t{name}{x}"] for x in (1, 2))
        assert {branch.class_name for branch in one} == {f"app.{name}"}
        assert len(one) == len(other) == 1 + 700 and len(set(one) ^ set(other)) == 4
    assert not recorded.unknown


@pytest.mark.slow
def test_the_jit_compiles_what_it_did(tmp_path):
    """It gives up on a method if a probe might throw with a monitor held."""
    count = 150
    bodies = "".join(f"public static int m{i}(int x, int y) {{ {Method(i).body} }}" for i in range(count))
    calls = "".join(f"try {{ app.Maze.m{i}(1, 2); }} catch (RuntimeException e) {{}}" for i in range(count))
    sources = write_program(tmp_path, {"Maze": bodies}, f"@org.junit.Test public void all() {{ {calls} }}")
    program = Program.build(sources, tmp_path, JUNIT4, flags=LENIENT)

    def compiled(*flags):
        jit = ["-Xcomp", "-XX:TieredStopAtLevel=4", "-XX:+PrintCompilation"]
        jit.append("-XX:CompileCommand=compileonly,app.Maze::*")
        log = program.run(JUNIT_CORE, "checks.GeneratedTest", flags=[*jit, *flags]).stdout
        by_c2 = set(re.findall(r" 4 +app\.Maze::(m\d+)", log))
        return by_c2 - set(re.findall(r"app\.Maze::(m\d+).*SKIPPED", log))

    plain = compiled()
    assert len(plain) > count / 2 and plain - compiled(agent_flag(out="out")) == set()


def test_record_paths_has_none(program, tmp_path):
    program.run(JUNIT_CORE, "checks.ChoicesTest", flags=[agent_flag(out=tmp_path, record="paths")])
    assert len(recorded_tests(tmp_path)) == 15 and Branches(tmp_path).known == {}


@pytest.mark.slow
@pytest.mark.parametrize("version", [8, 11, 17, 21, 25])
def test_on_every_jdk_with_both_compilers(program, tmp_path, version):
    settings = {"jdk": jdk(version), "warns_by_itself": version == 8}
    recorded = record(program, tmp_path, "-XX:TieredStopAtLevel=4", **settings)
    assert_as_stated(recorded, "checks.ChoicesTest")
    assert_the_loop_is_shared_out(recorded)
