"""`select` against the truth from fresh JVMs, on random programs with one random edit each.

SEEDS=FIRST:LAST chooses the programs of the long run.
"""

import os
import re
import subprocess

import jars
import pytest
from jvm import DEFAULT_JDK, JUNIT4, QUICK_START, agent_flag, javac, join
from products import coppice_json
from random_programs import CLASSES, TESTS_PER_CLASS, RandomProgram

PROGRAMS_IN_A_JVM = 100
FIRST_SEED, LAST_SEED = map(int, os.environ.get("SEEDS", "100:400").split(":"))
RUN_METHODS = """import org.junit.runner.*;
public class RunMethods {
    public static void main(String[] names) throws Exception {
        for (String name : names) {
            new JUnitCore().run(Request.method(Class.forName(name.split("#")[0]), name.split("#")[1]));
        }
    }
}"""


class Batch:
    def __init__(self, root, seeds):
        self.root, self.programs = root, [RandomProgram(seed) for seed in seeds]
        self.classpath = join(root / "target/test-classes", root / "target/classes", jars.classpath(JUNIT4))
        (root / "test").mkdir()
        (root / "test/RunMethods.java").write_text(RUN_METHODS)

    def build(self):
        for program in self.programs:
            program.write(self.root)
        for sources, classes in ("main", "classes"), ("test", "test-classes"):
            javac(
                self.root / sources,
                self.root / "target" / classes,
                self.classpath,
                flags=["-Xlint:-fallthrough"],
            )

    def results(self, *arguments):
        command = [DEFAULT_JDK / "bin/java", *QUICK_START, "-cp", self.classpath, *arguments]
        run = subprocess.run(command, cwd=self.root, capture_output=True, text=True, timeout=600)
        assert run.returncode == 0 and not run.stderr, run.stdout[-3000:] + run.stderr
        return dict(re.findall(r"(p\d+\.T\d#t\d)=(\S+)", run.stdout))

    def suite(self, *flags):
        classes = [name for program in self.programs for name in program.test_classes]
        return self.results(*flags, "org.junit.runner.JUnitCore", *classes)

    def each_alone(self):
        """Each JVM runs one test of every program."""
        results = {}
        for owner in range(CLASSES):
            for test in range(TESTS_PER_CLASS):
                results |= self.results(
                    "RunMethods", *(f"{p.test_classes[owner]}#t{test}" for p in self.programs)
                )
        return results

    def edits_behind(self, tests):
        edits = {program.package: program.edited for program in self.programs}
        return [f"{test} after {edits[test.partition('.')[0]]}" for test in sorted(tests)]


def check(root, seeds):
    batch = Batch(root, seeds)
    batch.build()
    expected = batch.suite(agent_flag(out=root / ".coppice"))
    passes_alone = {test for test, value in batch.each_alone().items() if value == expected[test]}
    for program in batch.programs:
        program.edit()
    batch.build()
    selection = coppice_json("select", ".coppice", "-o", "changed.plan", cwd=root)
    selected = set(selection["tests"])

    failing = {test for test, value in batch.suite().items() if value != expected[test]}
    failing_alone = {
        test for test, value in batch.each_alone().items() if value != expected[test]
    } & passes_alone
    planned = batch.suite(agent_flag(plan=root / "changed.plan"))
    failing_in_plan = {test for test, value in planned.items() if value != expected[test]}
    print(
        f"\n{len(seeds)} edits, {len(expected)} tests: {len(failing | failing_alone)} fail, "
        f"{len(selected)} selected"
    )

    assert failing and selection["everything"] is None and len(selected) < len(expected) * 2 / 3
    assert batch.edits_behind((failing | failing_alone) - selected) == []
    # The plan must give each program the verdict of its whole suite.
    broken = {test.partition(".")[0] for test in failing}
    broken_in_plan = {test.partition(".")[0] for test in failing_in_plan}
    broken_alone = {test.partition(".")[0] for test in failing_alone}
    assert batch.edits_behind(broken - broken_in_plan) == []
    assert batch.edits_behind(broken_in_plan - broken - broken_alone) == []


def test_a_few(tmp_path):
    check(tmp_path, range(30))


@pytest.mark.slow
@pytest.mark.parametrize("first", range(FIRST_SEED, LAST_SEED, PROGRAMS_IN_A_JVM))
def test_many(tmp_path, first):
    check(tmp_path, range(first, min(first + PROGRAMS_IN_A_JVM, LAST_SEED)))
