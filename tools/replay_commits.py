"""Replays a repository's last commits: what `select` chooses for each, from a recording of the one before.

Each commit is also run in full, and a skipped test that then fails or reaches changed code is a miss. The
exit status is 1 if there is one. Beside select's share of the test time stand those of the test classes that
ran a changed class, the tests that ran a changed method, and the tests that reached an edit. The work is done
in git worktrees, and the checkout stays as it is.

    tools/replay ~/src/shop --build 'mvn -q process-test-classes' --test 'mvn -q test'

Without --build it drives `coppice test` instead, beside the plain command; see replay_daily.py.

    tools/replay ~/src/shop --test 'mvn -q test' --without-tests 'mvn -q test -DskipTests'
"""

import argparse
import json
import os
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

import replay_daily
import suites
from edited_code import Edits, FullRun, edits_between

BUILD_FILE = re.compile(r"(^|/)(pom\.xml|[^/]*\.gradle(\.kts)?|libs\.versions\.toml)$", re.MULTILINE)


@dataclass
class Row:
    changed_build: bool
    shares: tuple[float, ...]
    misses: list[str]


class Replay:
    def __init__(self, options: argparse.Namespace, work: Path) -> None:
        self.options, self.work, self.tree = options, work, work / "tree"

    def git(self, *arguments: str) -> str:
        return subprocess.check_output(["git", *arguments], cwd=self.tree, text=True, errors="replace")

    def logged(self, commit: str, step: str, *command: str | Path) -> bool:
        with open(self.work / commit / f"{step}.log", "w") as log:
            return subprocess.run(command, cwd=self.tree, stdout=log, stderr=log).returncode == 0

    def build(self, commit: str) -> None:
        (self.work / commit).mkdir(exist_ok=True)
        self.git("checkout", "-qf", "--detach", commit)
        self.git("clean", "-qfdx")
        if not self.logged(commit, "build", "sh", "-c", self.options.build):
            sys.exit(f"replay: {commit} does not build; see {self.work / commit}/build.log")
        for file in self.tree.rglob("*.class"):
            copy = self.work / commit / "classes" / file.relative_to(self.tree)
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(file, copy)

    def run_all(self, commit: str) -> FullRun:
        """Failing tests are part of the result."""
        recording, partial = self.work / commit / "recording", self.work / commit / "partial"
        if not recording.exists():
            shutil.rmtree(partial, ignore_errors=True)
            self.logged(
                commit,
                "test",
                self.options.coppice,
                "record",
                "-o",
                partial,
                "--",
                "sh",
                "-c",
                self.options.test,
            )
            if not any(partial.glob("*.coppice")):
                sys.exit(f"replay: no test of {commit} was recorded; see {self.work / commit}/test.log")
            partial.rename(recording)
        return FullRun(self.options.coppice, recording, self.work / commit / "classes")

    def judge(self, before: str, commit: str, old: FullRun) -> tuple[Row, FullRun]:
        self.build(commit)
        command = [self.options.coppice, "select", old.recording, "--root", self.tree, "--json"]
        answer = subprocess.check_output(command, cwd=self.tree, text=True)
        (self.work / commit / "select.json").write_text(answer)
        selection, new = json.loads(answer), self.run_all(commit)
        edits = edits_between(
            old, new, self.git("diff", "-U0", "--no-renames", before, commit, "--", *self.options.path)
        )
        skipped = set(old.tests) - set(selection["tests"])
        choices = (selection["tests"], edits.by_class(old), edits.by_method(old), edits.by_reach(old, new))
        row = Row(
            bool(BUILD_FILE.search(self.git("diff", "--name-only", "--no-renames", before, commit))),
            tuple(map(old.share, choices)),
            sorted(misses(skipped, edits, old, new)),
        )
        reasons: dict[str, float] = defaultdict(float)
        for test, reason in selection["reasons"].items():
            reasons[reason] += old.tests[test].cost_ms if test in old.tests else 0
        why = selection["everything"] or max(reasons, key=reasons.__getitem__, default="nothing is selected")
        print(f"{commit[:9]:<9} {percents(row.shares)}  {'build' if row.changed_build else '':<5}  {why}")
        notes = [f"MISSED {miss}" for miss in row.misses] + sorted(doubts(skipped, edits, old, new))
        print("".join(f"    {note}\n" for note in notes), end="", flush=True)
        return row, new

    def all_rows(self, commits: list[str]) -> list[Row]:
        self.build(commits[0])
        rows, run = [], self.run_all(commits[0])
        print(f"{'commit':<9} {'select':>7} {'class':>7} {'method':>7} {'reach':>7}  files  what cost most")
        for before, commit in zip(commits, commits[1:], strict=False):
            row, run = self.judge(before, commit, run)
            rows.append(row)
        return rows


def misses(skipped: set[str], edits: Edits, old: FullRun, new: FullRun) -> list[str]:
    found = []
    for name in skipped & set(new.tests):
        if new.tests[name].failed:
            found.append(f"{name} fails")
        elif line := edits.reached_by(old.tests[name], new.tests[name], surely=True):
            found.append(f"{name} reaches {line}")
    return found


def doubts(skipped: set[str], edits: Edits, old: FullRun, new: FullRun) -> list[str]:
    return [
        f"check by hand: {name} took only some of the branches within a line before {line}"
        for name in (skipped & set(new.tests)) - edits.by_reach(old, new)
        if (line := edits.reached_by(old.tests[name], new.tests[name], surely=False))
    ]


def percents(shares: tuple[float, ...]) -> str:
    return " ".join(f"{share:7.1%}" for share in shares)


def print_means(rows: list[Row]) -> None:
    for label, chosen in (
        ("all", rows),
        ("with no build file changed", [row for row in rows if not row.changed_build]),
    ):
        if chosen:
            means = tuple(
                statistics.mean(column) for column in zip(*(row.shares for row in chosen), strict=True)
            )
            missed = sum(len(row.misses) for row in chosen)
            print(f"{'mean':<9} {percents(means)}  {len(chosen)} commits, {label}; {missed} missed")


def main() -> int:
    parser = argparse.ArgumentParser(
        "replay", description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("checkout", type=Path)
    parser.add_argument("--build", help="the shell command that compiles the code and its tests")
    parser.add_argument("--test", required=True, help="the shell command that runs all tests")
    parser.add_argument("--commits", type=int, default=20, help="how many, along first parents up to HEAD")
    parser.add_argument("--path", action="append", default=[], help="count only commits that touch this")
    parser.add_argument("--work", type=Path, help="keep logs and recordings here, and use those that it has")
    parser.add_argument("--coppice", type=os.path.abspath, default=suites.ENGINE)
    parser.add_argument("--without-tests", help="the same command with tests skipped, to time an idle run by")
    parser.add_argument("--one-test", help="the same with one quick test in each module, to time the JVMs by")
    parser.add_argument("--peer", help="the command of another tool, to run beside the two")
    parser.add_argument("--option", action="append", default=[], help="a word to give `coppice test`")
    parser.add_argument("--fault-every", type=int, default=2, help="plant a fault in every Nth commit")
    options = parser.parse_args()
    git = ["git", "-C", options.checkout]
    log = ["log", "--first-parent", "--format=%H", f"-{options.commits + 1}", "--", *options.path]
    commits = subprocess.run([*git, *log], stdout=subprocess.PIPE, text=True).stdout.split()[::-1]
    if len(commits) < 2:
        sys.exit(f"replay: fewer than two commits of {options.checkout} touch those paths")
    work = (options.work or Path(tempfile.mkdtemp(prefix="replay-"))).resolve()
    work.mkdir(parents=True, exist_ok=True)
    trees = [work / name for name in (["tree"] if options.build else replay_daily.contenders(options))]
    try:
        for tree in trees:
            subprocess.run([*git, "worktree", "add", "-qf", "--detach", tree, commits[0]], check=True)
        if options.build:
            rows = Replay(options, work).all_rows(commits)
            print_means(rows)
            has_missed = any(row.misses for row in rows)
        else:
            has_missed = replay_daily.replay(options, work, commits)
    finally:
        for tree in trees:
            subprocess.run([*git, "worktree", "remove", "--force", tree])
    if not options.work:
        shutil.rmtree(work)
    return int(has_missed)


if __name__ == "__main__":
    sys.exit(main())
