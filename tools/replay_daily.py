"""Takes `coppice test` through some commits, beside the plain command, each in a worktree of its own.

The judge is the builds' own XML reports: a test that fails in the plain build must fail under Coppice too.
Real history is green, so side runs from a copy of the baseline add failures: the commit with a fault planted
in it, and the commit's code under the tests of the commit before.
"""

import argparse
import json
import os
import random
import re
import shlex
import shutil
import signal
import statistics
import subprocess
import sys
import time
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from xml.etree import ElementTree

FAULTS = {" == ": " != ", " != ": " == ", " && ": " || ", "return true;": "return false;", "(!": "("}
CODE_LINE = re.compile(r'\s*(if \(|return )[^"]*$')
TEST_SOURCES = ":(glob)**/src/test/**"
IDLE_ROUNDS = 7
PATIENCE = 5  # times the longest plain build, since a fault may loop for ever


@dataclass
class Build:
    wall: float
    test_time: float
    failed: set[str]
    is_cut_off: bool


def contenders(options: argparse.Namespace) -> list[str]:
    return ["plain", "coppice", *(["peer"] if options.peer else [])]


def read_reports(tree: Path, since: float) -> tuple[float, set[str]]:
    seconds, failed = 0.0, set()
    for file in tree.rglob("TEST-*.xml"):
        if file.stat().st_mtime >= since and file.stat().st_size > 0:
            suite = ElementTree.parse(file).getroot()
            seconds += float(suite.get("time", "0").replace(",", ""))
            for case in suite.iter("testcase"):
                if case.find("failure") is not None or case.find("error") is not None:
                    failed.add(f"{case.get('classname')}#{case.get('name')}")
    return seconds, failed


class Daily:
    def __init__(self, options: argparse.Namespace, work: Path) -> None:
        self.options, self.work, self.names = options, work, contenders(options)
        self.longest = 0.0
        self.failures: Counter[str] = Counter()
        self.missed: Counter[str] = Counter()

    def git(self, name: str, *arguments: str) -> str:
        return subprocess.check_output(["git", *arguments], cwd=self.work / name, text=True, errors="replace")

    def check_out(self, commit: str, tests_of: str = "") -> None:
        for name in self.names:
            self.git(name, "checkout", "-qf", "--detach", commit)
            if tests_of:
                self.git(name, "checkout", "-q", "--no-overlay", tests_of, "--", TEST_SOURCES)

    def command(self, name: str, step: str, baseline: str) -> str:
        if name != "coppice":
            return str(self.options.test if name == "plain" else self.options.peer)
        words = [str(self.options.coppice), "test", "--json", "--baseline", str(self.work / baseline)]
        words += [*self.options.option, "--", "sh", "-c", self.options.test]
        return f"{shlex.join(words)} >{shlex.quote(f'{self.work / step}.json')}"

    def build(self, name: str, step: str, command: str, limit: float | None = None) -> Build:
        started = time.time()
        with open(self.work / f"{step}.{name}.log", "w") as log:
            process = subprocess.Popen(
                command, shell=True, cwd=self.work / name, stdout=log, stderr=log, start_new_session=True
            )
            try:
                process.wait(limit)
            except subprocess.TimeoutExpired:
                os.killpg(process.pid, signal.SIGKILL)
                return Build(0, 0, set(), is_cut_off=True)
        return Build(time.time() - started, *read_reports(self.work / name, started), is_cut_off=False)

    def build_all(self, step: str, baseline: str = "baseline") -> dict[str, Build]:
        """Another tool's state cannot be copied, so it has no side runs."""
        is_side_run, builds = baseline != "baseline", {}
        for name in self.names[:2] if is_side_run else self.names:
            limit = PATIENCE * self.longest if is_side_run else None
            builds[name] = self.build(name, step, self.command(name, step, baseline), limit)
            if builds[name].is_cut_off:
                print(f"    {step}: cut off, and not counted", flush=True)
                return {}
        self.longest = max(self.longest, builds["plain"].wall)
        for name, build in builds.items():
            self.failures[name] += len(builds["plain"].failed)
            for test in sorted(builds["plain"].failed - build.failed):
                self.missed[name] += 1
                print(f"    MISSED by {name} in {step}: {test}", flush=True)
        return builds

    def side_run(self, step: str, what: str) -> None:
        shutil.rmtree(self.work / "side", ignore_errors=True)
        shutil.copytree(self.work / "before", self.work / "side")
        if builds := self.build_all(step, "side"):
            print(f"    {what}: {len(builds['plain'].failed)} fail", flush=True)

    def plant_fault(self, commit: str) -> str:
        places, tree = [], self.work / "plain"
        for path in self.git("plain", "ls-files", "-z", ":(glob)**/src/main/**/*.java").split("\0")[:-1]:
            module = tree / path.partition("src/main/")[0]
            # The command may build only some modules.
            if not (module / "target").exists() and not (module / "build").exists():
                continue
            lines = (tree / path).read_text("latin-1").split("\n")
            for index, line in enumerate(lines):
                places += [
                    (path, lines, index, old) for old in FAULTS if old in line and CODE_LINE.match(line)
                ]
        if not places:
            return ""
        path, lines, index, old = random.Random(commit).choice(places)
        lines[index] = lines[index].replace(old, FAULTS[old], 1)
        for name in self.names[:2]:
            (self.work / name / path).write_text("\n".join(lines), "latin-1")
        return f"a fault in {Path(path).name}:{index + 1}"

    def step(self, before: str, commit: str, plants: bool) -> dict[str, Build]:
        shutil.rmtree(self.work / "before", ignore_errors=True)
        shutil.copytree(self.work / "baseline", self.work / "before")
        self.check_out(commit)
        builds = self.build_all(commit[:9])
        result = json.loads((self.work / f"{commit[:9]}.json").read_text())
        idle = "nothing is due" if result["status"] == 0 else "the build fails, though no test ran"
        why = result["costliest_change"] or next(iter(result["reasons"].values()), idle)
        counts = f"{len(result['tests'])}/{result['total_tests']}"
        print(f"{commit[:9]} {columns(builds)} {counts:>11}  {why[:100]}", flush=True)
        if plants and (fault := self.plant_fault(commit)):
            self.side_run(f"{commit[:9]}-fault", fault)
        changed = self.git("plain", "diff", "--name-only", before, commit)
        if "src/test/" in changed and "src/main/" in changed:
            self.check_out(commit, tests_of=before)
            self.side_run(f"{commit[:9]}-old-tests", "the tests of the commit before")
        return builds

    def time_idle_run(self, commit: str) -> None:
        self.check_out(commit)
        runs = [
            ("coppice", self.command("coppice", "idle", "baseline")),
            ("plain", self.options.without_tests),
        ]
        if self.options.one_test:
            runs.append(("plain", self.options.one_test))
        rounds = [
            [self.build(name, "idle", command).wall for name, command in runs] for _ in range(IDLE_ROUNDS + 1)
        ]
        idle, skipped, *one = (statistics.median(column) for column in zip(*rounds[1:], strict=True))
        more = f" and {one[0]:.1f} s with one test in each module" if one else ""
        print(f"with nothing changed: {idle:.1f} s, against {skipped:.1f} s with tests skipped{more}")


def columns(builds: dict[str, Build]) -> str:
    return " ".join(f"{build.wall:7.1f} {build.test_time:6.1f}" for build in builds.values())


def replay(options: argparse.Namespace, work: Path, commits: list[str]) -> bool:
    """Gives whether Coppice missed a failure."""
    daily = Daily(options, work)
    shutil.rmtree(work / "baseline", ignore_errors=True)
    print(
        f"{'seconds':<9}",
        *(f"{name:>7} {'tests':>6}" for name in daily.names),
        f"{'ran':>11}  what cost most",
    )
    first = daily.build_all("first")
    if not any((work / "plain").rglob("TEST-*.xml")):
        sys.exit(f"replay: the plain build of {commits[0]} wrote no test report; see {work}/first.plain.log")
    print(f"{'first':<9} {columns(first)}", flush=True)
    rows = [
        daily.step(before, commit, index % options.fault_every == 0)
        for index, (before, commit) in enumerate(zip(commits, commits[1:], strict=False))
    ]
    for name in daily.names[1:]:
        wall = sum(row[name].wall for row in rows) / sum(row["plain"].wall for row in rows)
        tests = sum(row[name].test_time for row in rows) / (sum(row["plain"].test_time for row in rows) or 1)
        missed = f"{daily.missed[name]} of {daily.failures[name]} failures missed"
        print(f"{name}: {wall:.0%} of the plain build's wall time, {tests:.0%} of its test time; {missed}")
    if options.without_tests:
        daily.time_idle_run(commits[-1])
    return daily.missed["coppice"] > 0
