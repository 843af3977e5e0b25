"""Puts each of PIT's mutants in place of its class, and checks what `select` makes of it.

PIT swaps a mutant into a running JVM, so a sample also runs in fresh ones. The exit status is 1 if
a failing test was not selected.
"""

import argparse
import json
import random
import re
import statistics
import subprocess
import sys
import tempfile
import timeit
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from xml.etree import ElementTree

import jars
import mutants
import suites
from mutants import Library

DETAILS = re.compile(r"clazz=(\S+), method=(\S+), methodDesc=(\S+)\], indexes=\[(.*?)\], mutator=(\S+?)\]")
KILLER = re.compile(r"\[class:([^]]+)\]((?:/\[nested-class:[^]]+\])*)/\[(?:method|test-\w+):([^(]+)")
QUICK_START = ("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-Xmx512m")
RERUN_SECONDS = 60
LIBRARIES = mutants.LIBRARIES[:2]


@dataclass
class Mutant:
    class_name: str
    class_file: Path
    failing: set[str]


def exported_class_files(report: Path) -> dict[tuple[str, ...], Path]:
    files = {}
    for details in sorted(report.glob("export/**/details.txt")):
        found = DETAILS.search(details.read_text(errors="replace"))
        assert found, details
        files[found.groups()] = next(details.parent.glob("*.class"))
    return files


def test_name(pit_name: str) -> str:
    found = KILLER.search(pit_name)
    assert found, pit_name
    return "$".join([found[1], *re.findall(r":([^]]+)\]", found[2])]) + f"#{found[3]}"


def killed_mutants(report: Path) -> list[Mutant]:
    files = exported_class_files(report)
    killed = []
    for mutation in ElementTree.parse(report / "mutations.xml").iter("mutation"):
        if killers := mutation.findtext("killingTests"):
            place = [
                mutation.findtext(tag, "") for tag in ("mutatedClass", "mutatedMethod", "methodDescription")
            ]
            indexes = ", ".join(index.text or "" for index in mutation.iter("index"))
            file = files[(*place, indexes, mutation.findtext("mutator", ""))]
            killed.append(Mutant(place[0], file, {test_name(name) for name in killers.split("|")}))
    return killed


@contextmanager
def in_place(library: Library, mutant: Mutant) -> Iterator[None]:
    target = library.classes / f"{mutant.class_name.replace('.', '/')}.class"
    original = target.read_bytes()
    try:
        target.write_bytes(mutant.class_file.read_bytes())
        yield
    finally:
        target.write_bytes(original)


class Study:
    def __init__(self, library: Library) -> None:
        self.library = library
        self.recording = mutants.record(library, 1)
        self.costs: dict[str, float] = {}
        self.users: dict[str, set[str]] = {}
        for line in mutants.coppice(library, "export", self.recording, "--format", "jsonl").splitlines():
            test = json.loads(line)
            self.costs[test["name"]] = test["cost_ms"]
            for frame in {frame for path in test["paths"] for frame in path}:
                self.users.setdefault(frame.partition("(")[0].rpartition(".")[0], set()).add(test["name"])
        self.always = set(self.select())

    def select(self, *options: str | Path) -> list[str]:
        result = json.loads(mutants.coppice(self.library, "select", self.recording, "--json", *options))
        return list(result["tests"])

    def by_class(self, class_name: str) -> set[str]:
        return self.always | self.users.get(class_name, set())

    def whole_test_classes(self, tests: set[str]) -> set[str]:
        classes = {test.partition("#")[0] for test in tests - self.always}
        return self.always | {test for test in self.costs if test.partition("#")[0] in classes}

    def share(self, tests: set[str]) -> float:
        return sum(self.costs[test] for test in tests) / sum(self.costs.values())

    def time_to_failure(self, order: list[str], failing: set[str]) -> float:
        end = next((place + 1 for place, test in enumerate(order) if test in failing), len(order))
        return sum(self.costs[test] for test in order[:end])

    def against_matrix(self) -> dict[str, str]:
        killed = killed_mutants(mutants.mutation_matrix(self.library))
        figures = []
        missed = 0
        for mutant in killed:
            with in_place(self.library, mutant):
                order = self.select()
            selected, by_class = set(order), self.by_class(mutant.class_name)
            for test in sorted(mutant.failing - selected):
                print(f"MISSED {test} for {mutant.class_file}", file=sys.stderr)
                missed += 1
            choices = (mutant.failing, selected, by_class, self.whole_test_classes(by_class))
            orders = (order, [test for test in self.costs if test in selected], list(self.costs))
            figures.append(
                [*map(self.share, choices), *(self.time_to_failure(o, mutant.failing) for o in orders)]
            )
        means = [statistics.mean(column) for column in zip(*figures, strict=True)]
        return {
            "Tests": f"{len(self.costs):,}",
            "Mutants that fail a test in PIT's matrix": f"{len(killed):,}",
            "Failing tests, over all mutants": f"{sum(len(mutant.failing) for mutant in killed):,}",
            "Missed": str(missed),
            "Share of test time: the failing tests alone": f"{means[0]:.1%}",
            "Share of test time: `select`": f"{means[1]:.1%}",
            "Share of test time: tests that ran the changed class": f"{means[2]:.1%}",
            "Share of test time: test classes that ran it": f"{means[3]:.1%}",
            "Time to the first failure: `select`": f"{means[4]:.1f} ms",
            "Time to the first failure: the same tests in their original order": f"{means[5]:.1f} ms",
            "Time to the first failure: the whole suite": f"{means[6]:.1f} ms",
        }

    def failing_in_fresh_jvm(self, *options: str) -> set[str]:
        """A test that hangs, or takes the JVM down, fails. The agent only notes the outcomes."""
        outcomes = self.library.home / "outcomes"
        flag = ",".join([suites.recording_flag(outcomes), "record=time", *options])
        command = self.library.test_command(flag, *QUICK_START)
        with suppress(subprocess.TimeoutExpired):
            subprocess.run(command, cwd=self.library.home, capture_output=True, timeout=RERUN_SECONDS)
        if not outcomes.exists():
            return set()
        tests = map(
            json.loads, mutants.coppice(self.library, "export", outcomes, "--format", "jsonl").splitlines()
        )
        return {test["name"] for test in tests if test["outcome"] in ("failed", "cut_short")}

    def failing_and_missed(self, mutant: Mutant) -> tuple[set[str], set[str]]:
        """In the whole suite, and among the skipped tests on their own, where no other fills their caches."""
        plan = self.library.home / "changed.plan"
        with in_place(self.library, mutant):
            selected = set(self.select("-o", plan))
            failing = self.failing_in_fresh_jvm()
            if len(selected) < len(self.costs):
                failing |= self.failing_in_fresh_jvm(f"plan={plan}", "rest=on")
        for test in sorted(failing - selected):
            print(f"MISSED {test} for {mutant.class_file}", file=sys.stderr)
        return failing - self.always, failing - selected

    def against_reruns(self, count: int) -> dict[str, str]:
        """Takes first the mutants that the matrix lacks: those in code that only initializers run."""
        files = exported_class_files(mutants.all_mutants(self.library))
        in_matrix = exported_class_files(mutants.mutation_matrix(self.library))
        keys = list(files)
        random.Random(1).shuffle(keys)
        initializing = [key for key in keys if key not in in_matrix][: count // 2]
        chosen = initializing + [key for key in keys if key in in_matrix][: count - len(initializing)]
        runs = [self.failing_and_missed(Mutant(key[0], files[key], set())) for key in chosen]
        return {
            "Mutants that were run in fresh JVMs": str(len(chosen)),
            "Of those, in code that only initializers run": str(len(initializing)),
            "Failing tests in those runs": f"{sum(len(failing) for failing, _ in runs):,}",
            "Missed in those runs": str(sum(len(missed) for _, missed in runs)),
        }


def median_seconds(action: Callable[[], object]) -> float:
    return statistics.median(timeit.repeat(action, number=1, repeat=3))


def against_compiler(study: Study) -> dict[str, str]:
    library = study.library
    mutant = killed_mutants(mutants.mutation_matrix(library))[0]
    with in_place(library, mutant):
        selecting = median_seconds(study.select)
    with tempfile.TemporaryDirectory() as scratch:
        with zipfile.ZipFile(jars.resolve(f"{library.coordinate}:sources")[0]) as archive:
            archive.extractall(scratch)
        command = [
            "javac",
            "-encoding",
            "ISO-8859-1",
            "-d",
            scratch,
            *map(str, Path(scratch).rglob("*.java")),
        ]
        compiling = median_seconds(lambda: subprocess.run(command, capture_output=True, check=True))
    return {
        "Time of `select`": f"{selecting * 1000:.0f} ms",
        "As a share of `javac` on the production code alone": f"{selecting / compiling:.1%}",
    }


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rerun", type=int, default=40, help="mutants of each library to run for real")
    rerun = parser.parse_args().rerun
    columns = []
    for library in LIBRARIES:
        study = Study(library)
        columns.append(against_compiler(study) | study.against_matrix() | study.against_reruns(rerun))
    header = ["", *(library.coordinate.partition(":")[2].replace(":", " ") for library in LIBRARIES)]
    mutants.print_table([header, *([label, *(column[label] for column in columns)] for label in columns[0])])
    return int(any(column["Missed"] != "0" or column["Missed in those runs"] != "0" for column in columns))


if __name__ == "__main__":
    sys.exit(main())
