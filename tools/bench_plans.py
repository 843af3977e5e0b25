"""On real suites: the predicted and the real time of plans, and the cost of applying one.

python3 tools/bench_plans.py [PROJECT...]

A project is one of tools/suites.py, "spring" for samples/bookings, or the directory of a Maven project.
"""

import json
import os
import random
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from suites import AGENT, ENGINE, ROOT, SUITES, Suite

ROUNDS = int(os.environ.get("ROUNDS", "3"))
PLANS = {
    "reduce": [],
    "reduce --budget 50%": ["--budget", "50%"],
    "reduce --for faults --budget 25%": ["--for", "faults", "--budget", "25%"],
}
SELECTIONS, FEW = 4, 3


@dataclass
class Project:
    directory: Path
    command: list[str]

    def coppice(self, *arguments: object) -> Any:
        """Some suites have failing tests, so the status is not checked. None if there is no result."""
        output = subprocess.run(
            [str(ENGINE), *map(str, arguments)], cwd=self.directory, capture_output=True
        ).stdout
        return json.loads(output) if output else None

    def launch(self, *arguments: object) -> Any:
        return self.coppice(*arguments, "--json", "--", *self.command)

    def predicted_and_real(self, plan: Path) -> tuple[float, float]:
        runs = [self.launch("run", plan) for _ in range(ROUNDS)]
        return runs[0]["predicted_time_ms"], statistics.median(run["time_ms"] for run in runs)


def project_named(name: str) -> Project:
    if name in SUITES:
        return Project(SUITES[name].directory, SUITES[name].command())
    directory = Path(name).resolve()
    if name == "spring":
        directory = shutil.copytree(
            ROOT / "samples/bookings", ROOT / "build/suites/bookings", dirs_exist_ok=True
        )
    subprocess.run(["mvn", "-B", "-q", "test-compile"], cwd=directory, check=True)
    return Project(directory, ["mvn", "-B", "surefire:test"])


def keep_only_a_few(whole: str, seed: int) -> str:
    """The plan with all but a few of its tests skipped. They are drawn from distinct classes."""
    generator = random.Random(seed)
    tests = sorted(re.findall(r"^run (.*)", whole, re.MULTILINE))
    generator.shuffle(tests)
    by_class = {test.split("#")[0]: test for test in tests}
    kept = generator.sample(sorted(by_class.values()), min(FEW, len(by_class)))
    return re.sub(
        r"^run (.*)",
        lambda line: line[0] if line[1] in kept else f"skip {line[1]}",
        whole,
        flags=re.MULTILINE,
    )


def row(name: str, label: str, full: float, predicted: float, real: float) -> None:
    error, ratio = (predicted - real) / full, predicted / real
    print(
        f"| {name} | {label} | {full:.0f} | {predicted:.0f} | {real:.0f} | {error:+.0%} | {ratio:.2f} |",
        flush=True,
    )


def measure_predictions(name: str, project: Project, scratch: Path) -> None:
    recordings, plan = [scratch / "all", *(scratch / f"times-{i}" for i in range(ROUNDS))], scratch / "plan"
    project.launch("record", "-o", recordings[0])
    full = statistics.median(
        project.launch("record", "-o", times, "--agent", "record=time")["time_ms"] for times in recordings[1:]
    )
    for label, options in PLANS.items():
        if project.coppice("reduce", *recordings, *options, "-o", plan, "--json"):
            row(name, f"`{label}`", full, *project.predicted_and_real(plan))
        else:
            print(f"| {name} | `{label}` | {full:.0f} | the tests that are always kept cost more | | | |")
    project.coppice("prioritize", *recordings, "--algorithm", "original", "-o", scratch / "whole", "--json")
    for seed in range(SELECTIONS):
        plan.write_text(keep_only_a_few((scratch / "whole").read_text(), seed))
        row(name, f"{FEW} tests, draw {seed + 1}", full, *project.predicted_and_real(plan))


def seconds(suite: Suite, *flags: str) -> float:
    """Processor time, which other work on the machine disturbs less than the clock's."""
    before = os.times()
    suite.run(flags)
    after = os.times()
    return after.children_user + after.children_system - before.children_user - before.children_system


def measure_applying(name: str, plan: Path) -> str:
    """The plan has the same tests in the same order, so that only the agent's work differs."""
    suite = SUITES[name]
    ratios = sorted(seconds(suite, f"-agentpath:{AGENT}=plan={plan}") / seconds(suite) for _ in range(ROUNDS))
    cost = f"{statistics.median(ratios):.2f} ({ratios[0]:.2f} to {ratios[-1]:.2f})"
    return f"{name}, under a plan of all tests: {cost} of a plain run's CPU time"


def main(names: list[str]) -> None:
    print("| Project | Plan | Full, ms | Predicted | Real | Off by, of full | Predicted / real |")
    print("|---|---|---|---|---|---|---|")
    notes = []
    for name in names:
        with tempfile.TemporaryDirectory() as directory:
            measure_predictions(Path(name).name, project_named(name), Path(directory))
            if name in SUITES:
                notes.append(measure_applying(name, Path(directory, "whole")))
    print("", *notes, sep="\n")


if __name__ == "__main__":
    main(sys.argv[1:] or ["collections", "jexl", "lang", "spring"])
