"""Code at the limits of the class file format, and runs at the limit of memory."""

import re

import pytest
from expectations import by_short_name
from generated import wide_tree, write_program
from jvm import JUNIT4, Program, agent_flag, recorded_tests
from products import coppice, coppice_json

JUNIT_CORE = "org.junit.runner.JUnitCore"
STEP = "x += 300;"  # six bytes of code


def big_class(filler):
    return f"static void small() {{}} public static void sibling() {{ small(); }} {filler}"


def build(root, classes, calls):
    tests = "".join(f"@org.junit.Test public void {name}() {{ {call}; }}" for name, call in calls.items())
    return Program.build(write_program(root, classes, tests), root, JUNIT4)


@pytest.fixture(scope="module")
def oversized(tmp_path_factory):
    root = tmp_path_factory.mktemp("oversized")
    # Each field takes three constants.
    constants = "".join(f'static final String c{i} = "s{i}";' for i in range(21834))
    classes = {
        "Tight": big_class(f"public static void big(int x) {{ {STEP * 10919} small(); }}"),
        "Full": big_class(f"public static void big(int x) {{ {STEP * 10921} small(); }}"),
        "Jump": big_class(
            f"public static void big(int x) {{ if (x > 0) {{ {STEP * 5459} if (x == 1) return; small(); }} }}"
        ),
        "Pool": f"public static void pooled() {{ Tight.sibling(); }} {constants}",
    }
    calls = {"pooled": "app.Pool.pooled()"}
    for name in ("Tight", "Full", "Jump"):
        calls |= {f"big{name}": f"app.{name}.big(5)", f"sibling{name}": f"app.{name}.sibling()"}
    run = build(root, classes, calls).run(
        JUNIT_CORE, "checks.GeneratedTest", flags=[agent_flag(out=root / "out")]
    )
    assert "OK (7 tests)" in run.stdout, run.stdout
    return root / "out", run.stderr


def test_a_method_without_room_spares_its_sibling(oversized):
    tests = by_short_name(recorded_tests(oversized[0]))
    for name in ("Tight", "Full", "Jump"):
        sibling = tests[f"GeneratedTest#sibling{name}"]
        assert (sibling.paths, sibling.complete) == ({f"{name}.sibling() > {name}.small()"}, True)


def test_callers_of_code_without_probes_are_kept(oversized):
    callers = {f"checks.GeneratedTest#{name}" for name in ("bigTight", "bigFull", "bigJump", "pooled")}
    assert {name for name, test in recorded_tests(oversized[0]).items() if not test["complete"]} == callers
    assert callers <= set(coppice_json("reduce", oversized[0])["tests"])


def test_code_without_probes_is_named_once(oversized):
    assert oversized[1].count("\n") == 1 and "cannot follow app." in oversized[1]
    shown = coppice("show", oversized[0], "--all").stdout
    for gap in ("app.Tight.big", "app.Full.big", "app.Pool", "65,535 bytes", "constant pool"):
        assert gap in shown


def test_jumps_that_no_longer_reach_are_widened(tmp_path):
    far = f"{STEP * 5458} if (x == -1) return x;"
    bodies = {
        "forward": f"if (x > 0) {{ {far} small(); }}",
        "backward": f"int n = 0; do {{ {far[len(STEP) :]} }} while (++n < 3); small();",
        "late": f"{STEP * 5400} while (x < 5000000) {{ {far[len(STEP) :]} }} small();",
        "around": f"if (x <= 0) x++; else {{ {far} small(); }}",
    }
    classes = {
        name.title(): big_class(f"public static int big(int x) {{ {body} return x; }}")
        for name, body in bodies.items()
    }
    calls = {
        name: f'System.out.println("gave " + app.{name.title()}.big(5) + " " + app.{name.title()}.big(-5))'
        for name in bodies
    }
    program = build(tmp_path, classes, calls)
    plain, recorded = (
        program.run(JUNIT_CORE, "checks.GeneratedTest", flags=flags)
        for flags in ([], [agent_flag(out=tmp_path / "out")])
    )
    assert "OK (4 tests)" in recorded.stdout and recorded.stderr == ""
    assert re.findall("gave .*", recorded.stdout) == re.findall("gave .*", plain.stdout)
    for name, test in by_short_name(recorded_tests(tmp_path / "out")).items():
        owner = name.split("#")[1].title()
        assert (test.paths, test.complete) == ({f"{owner}.big(int) > {owner}.small()"}, True)


def test_a_class_that_is_too_new_passes_through(tmp_path):
    calls = {"loads": 'try { Class.forName("app.Next"); } catch (Throwable e) { app.Plain.a(); }'}
    program = build(tmp_path, {"Next": "", "Plain": "public static void a() {}"}, calls)
    file = program.classes / "app/Next.class"
    data = bytearray(file.read_bytes())
    data[7], data[10] = 120, 99  # the version, and the first constant's kind
    file.write_bytes(data)
    run = program.run(JUNIT_CORE, "checks.GeneratedTest", flags=[agent_flag(out=tmp_path / "out")])
    assert "OK (1 test)" in run.stdout
    assert run.stderr.count("\n") == 1 and "unknown kind 99 in class file version 120" in run.stderr
    assert not recorded_tests(tmp_path / "out")["checks.GeneratedTest#loads"]["complete"]


def test_at_the_memory_cap_the_run_goes_on(tmp_path):
    calls = {"aSmall": "app.Tree.m5_0()", "bHuge": "app.Tree.m0_0()", "cSmall": "app.Tree.m5_0()"}
    program = build(tmp_path, {"Tree": wide_tree(width=8, depth=7)}, calls)
    run = program.run(
        JUNIT_CORE, "checks.GeneratedTest", flags=[agent_flag(out=tmp_path / "out", memory="2m")]
    )
    assert "OK (3 tests)" in run.stdout
    assert run.stderr.count("\n") == 1 and "reached the cap of 2 MB" in run.stderr
    tests = {name.split("#")[1]: test for name, test in recorded_tests(tmp_path / "out").items()}
    assert {name: test["complete"] for name, test in tests.items()} == {
        "aSmall": True,
        "bHuge": False,
        "cSmall": True,
    }
    assert len(tests["cSmall"]["paths"]) == 8
    assert "checks.GeneratedTest#bHuge" in coppice_json("reduce", tmp_path / "out")["tests"]
