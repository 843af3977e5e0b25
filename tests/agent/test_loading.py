"""The first use of a library's classes is charged to all the tests that would have paid for it."""

import re
import shutil

import jars
import pytest
from jvm import JUNIT4, Program, agent_flag, javac, join
from products import coppice
from recordings import Jvm, ids, number, text

PARTS, PART_MS, SLEEP_MS = 60, 2, 300
# Only the initializer ever runs the parts, so no later test meets them.
LIBRARY = f"""
package lib;
public class Heavy {{
    static {{ {"".join(f"Part{i}.load();" for i in range(PARTS))} }}
    public static void use() {{}}
    static void work() {{ java.util.concurrent.locks.LockSupport.parkNanos({PART_MS}_000_000); }}
}}
""" + "".join(f"class Part{i} {{ static void load() {{ Heavy.work(); }} }}\n" for i in range(PARTS))
TESTS = f"""
@org.junit.FixMethodOrder(org.junit.runners.MethodSorters.NAME_ASCENDING)
public class Users {{
    static class Late {{}}
    @org.junit.Test public void first() {{ lib.Heavy.use(); }}
    @org.junit.Test public void idle() {{}}
    @org.junit.Test public void second() {{ lib.Heavy.use(); }}
    @org.junit.Test public void sleeps() throws Exception {{ Thread.sleep({SLEEP_MS}); new Late(); }}
}}
"""


@pytest.fixture(scope="module")
def program(tmp_path_factory):
    root = tmp_path_factory.mktemp("loading")
    (root / "Heavy.java").write_text(LIBRARY)
    (root / "Users.java").write_text(TESTS)
    jar = shutil.make_archive(root / "library", "zip", javac([root / "Heavy.java"], root / "library"))
    program = Program(root, join(jar, jars.classpath(JUNIT4)))
    javac([root / "Users.java"], program.test_classes, program.libraries)
    return program


def record(program, directory, **options):
    result = program.run("org.junit.runner.JUnitCore", "Users", flags=[agent_flag(out=directory, **options)])
    assert result.returncode == 0 and result.stderr == "", result.stdout + result.stderr
    return directory


def prices(plan, *recordings):
    """Each test's own time, and the times of the library's batches that it shares."""
    coppice("prioritize", *recordings, "-o", plan)
    notes = plan.read_text()
    batches = re.findall(r"# shared: (\S+) (\d+) first use of classes, from lib\.", notes)
    own = {test: float(ms) for ms, test in re.findall(r"# ms: (\S+) Users#(.*)", notes)}
    shared = {
        test: [float(ms) for ms, number in batches if number in numbers.split(",")]
        for numbers, test in re.findall(r"# needs: (\S+) Users#(.*)", notes)
    }
    return own, {test: times for test, times in shared.items() if times}


def test_every_user_needs_it_and_a_tests_own_work_stays_its_own(program, tmp_path):
    first = record(program, tmp_path / "first")
    own, shared = prices(tmp_path / "plan", first)
    assert set(shared) == {"first", "second"} and shared["first"] == shared["second"]
    assert sum(shared["second"]) > PARTS * PART_MS / 2 and own["sleeps"] >= SLEEP_MS

    again = record(program, tmp_path / "again")
    assert prices(tmp_path / "plan", first, again)[1] == shared, "one run's batches are paid for, once"


def test_without_probes_it_stays_with_the_first_user(program, tmp_path):
    own, shared = prices(tmp_path / "plan", record(program, tmp_path / "recording", record="paths"))
    assert shared == {} and own["first"] > PARTS * PART_MS / 2


def test_a_run_without_probes_gives_the_batches_their_sum(tmp_path):
    loading, used, needed, batch = 32, 12, 4, 100
    for mode, ms, users in (("paths", 80, ["first", "second"]), ("time", 20, ["first"])):
        with Jvm(tmp_path / mode, mode=mode) as jvm:
            jvm.record(loading, number(batch) + number(ms * 10**6) + text("lib.Heavy"))
            for test in ("first", "second"):
                scope = jvm.begin(f"Users#{test}")
                jvm.end(scope, 1, [test] if mode == "paths" else [])
                jvm.record(used, number(scope) + number(needed) + ids([batch] if test in users else []))
    assert prices(tmp_path / "plan", tmp_path / "paths")[1] == {"first": [80], "second": [80]}
    assert prices(tmp_path / "plan", tmp_path / "paths", tmp_path / "time")[1] == {
        "first": [20],
        "second": [20],
    }
