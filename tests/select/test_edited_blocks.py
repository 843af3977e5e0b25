"""After random edits of random methods, every call that gives another result is selected."""

import shutil

import jars
import pytest
from branches import Branches
from generated import write_program
from jvm import JUNIT4, Program, agent_flag, javac
from products import coppice_json
from random_methods import LENIENT, Method

JACOCO = "org.jacoco:org.jacoco.agent:0.8.16:runtime"
INPUTS = [(0, 0), (0, 2), (1, 0), (1, 1), (2, 1), (-1, 3), (3, -2), (2, 2)]


def write_sources(root, methods):
    bodies = "\n".join(f"public static int m{i}(int x, int y) {{ {m.body} }}" for i, m in enumerate(methods))
    tests = "\n".join(
        f"@org.junit.Test public void m{i}_{k}() {{ String gave;"
        f' try {{ gave = "" + app.Maze.m{i}({x}, {y}); }}'
        " catch (RuntimeException e) { gave = e.getClass().getName(); }"
        f' System.out.println("\\nchecks.GeneratedTest#m{i}_{k} " + gave); }}'
        for i in range(len(methods))
        for k, (x, y) in enumerate(INPUTS)
    )
    return write_program(root, {"Maze": bodies}, tests, ordered=False)


def results(program, *flags):
    run = program.run("org.junit.runner.JUnitCore", "checks.GeneratedTest", flags=flags)
    assert (run.returncode, run.stderr) == (0, ""), run.stdout[-2000:]
    return dict(line.split() for line in run.stdout.splitlines() if line.startswith("checks."))


@pytest.mark.parametrize(
    ("seed", "count", "release", "jacoco"),
    [(0, 40, 8, False)]
    + [pytest.param(seed, 300, (8, 11)[seed % 2], seed > 4, marks=pytest.mark.slow) for seed in range(1, 9)],
)
def test_no_changed_result_is_skipped(tmp_path, seed, count, release, jacoco):
    methods = [Method(f"{seed} {i}") for i in range(count)]
    options = {"release": release, "flags": LENIENT}
    program = Program.build(write_sources(tmp_path, methods), tmp_path, JUNIT4, **options)
    beside = [f"-javaagent:{jars.resolve(JACOCO)[0]}=output=none,includes=app.*"] * jacoco
    before = results(program, agent_flag(out=tmp_path / "out"), *beside)
    assert before == results(program) and Branches(tmp_path / "out").unknown == set()

    edited = [method.edit(1 + i % 2) for i, method in enumerate(methods)]
    shutil.rmtree(program.classes)
    javac(write_sources(tmp_path, edited) / "main", program.classes, **options)
    after = results(program)
    changed = {test for test in before if before[test] != after[test]}
    selected = set(coppice_json("select", tmp_path / "out", cwd=tmp_path)["tests"])
    print(f"{len(before)} calls of edited methods: {len(changed)} changed, {len(selected)} selected")
    assert len(changed) > count / 2 and changed - selected == set()
    assert len(selected) < 0.75 * len(before)
