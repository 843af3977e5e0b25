"""`coppice test` through random edits, checkouts, partial runs and kills, against the truth from plain runs.

A test prints its result. One that is skipped must have the result in the whole suite that it had when it last
ran. HISTORIES=FIRST:LAST chooses the seeds of the long run.
"""

import copy
import os
import random
import re
import shutil
import signal
import subprocess

import jars
import pytest
from jvm import DEFAULT_JDK, JUNIT4, QUICK_START, javac, join
from products import ENGINE
from random_programs import RandomProgram

FIRST_SEED, LAST_SEED = map(int, os.environ.get("HISTORIES", "1:7").split(":"))
RESULT = re.compile(r"(p\d+\.T\d#t\d)=(\S+)\n")


class History:
    def __init__(self, root, seed, program_count):
        self.root, self.dice = root, random.Random(seed)
        self.versions = [[RandomProgram(1000 * seed + index) for index in range(program_count)]]
        self.classes = [name for program in self.versions[0] for name in program.test_classes]
        self.truths, self.proven, self.log = {}, {}, []
        self.skipped = self.changed = 0

    def command(self, classes):
        classpath = join("target/test-classes", "target/classes", jars.classpath(JUNIT4))
        return [
            DEFAULT_JDK / "bin/java",
            *QUICK_START,
            "-cp",
            classpath,
            "org.junit.runner.JUnitCore",
            *classes,
        ]

    def commit_on(self, parent):
        programs = copy.deepcopy(self.versions[parent])
        for program in programs:
            program.dice, program.edited = random.Random(self.dice.random()), ""
            if self.dice.random() < 0.5:
                program.edit()
                self.log.append(f"version {len(self.versions)} from {parent}: {program.edited}")
        self.versions.append(programs)
        return len(self.versions) - 1

    def check_out(self, version):
        shutil.rmtree(self.root / "target", ignore_errors=True)
        for program in self.versions[version]:
            program.write(self.root)
        classpath = join(self.root / "target/classes", jars.classpath(JUNIT4))
        for sources, classes in ("main", "classes"), ("test", "test-classes"):
            javac(
                self.root / sources, self.root / "target" / classes, classpath, flags=["-Xlint:-fallthrough"]
            )
        if version not in self.truths:
            output = subprocess.check_output(self.command(self.classes), cwd=self.root, text=True)
            self.truths[version] = dict(RESULT.findall(output))
        return self.truths[version]

    def run(self, classes, stop_after=None):
        """Gives the tests that printed a result."""
        process = subprocess.Popen(
            [ENGINE, "test", "--", *self.command(classes)],
            cwd=self.root,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            start_new_session=True,
        )
        lines = []
        for line in process.stdout:
            lines.append(line)
            if len(lines) == stop_after:
                os.killpg(process.pid, self.dice.choice([signal.SIGKILL, signal.SIGINT]))
        assert process.wait() == 0 or stop_after, "".join(lines[-20:])
        return dict(RESULT.findall("".join(lines)))

    def step(self, version, kind):
        truth = self.check_out(version)
        classes = [name for name in self.classes if kind != "part" or self.dice.random() < 0.5]
        ran = self.run(classes, self.dice.randrange(1, len(truth) // 8) if kind == "kill" else None)
        self.log.append(f"{kind} run of version {version}")
        for test, value in truth.items():
            if test in ran:
                # A killed run may have printed a result that it did not record.
                self.changed += value not in self.proven.get(test, {value})
                self.proven[test] = {value} | (self.proven.get(test, set()) if kind == "kill" else set())
            elif kind == "whole":
                self.skipped += 1
                story = [line for line in self.log if ":" not in line or test.partition(".")[0] + "." in line]
                assert value in self.proven[test], "\n".join([f"{test} was skipped", *story])


def check(root, seed, program_count, kinds):
    history, version = History(root, seed, program_count), 0
    history.step(version, "whole")
    for kind in kinds:
        roll = history.dice.random()
        if roll < 0.4:
            version = history.dice.randrange(len(history.versions))
        if roll > 0.2:
            version = history.commit_on(version)
        history.step(version, kind)
    total = len(history.proven) * kinds.count("whole")
    print(
        f"\n{len(kinds)} runs: {history.changed} results changed; {history.skipped} of {total} tests skipped"
    )
    assert history.changed > 0 and history.skipped > total / 4


def test_a_short_history(tmp_path):
    check(tmp_path, 0, 12, ["whole", "kill", "whole", "part", "whole"])


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(FIRST_SEED, LAST_SEED))
def test_a_long_history(tmp_path, seed):
    check(tmp_path, seed, 30, random.Random(seed).choices(["whole", "part", "kill"], [3, 1, 1], k=15))
