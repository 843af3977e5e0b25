"""On real suites: the cost of applying a plan, and a reduced plan's predicted and real time.

python3 tools/bench_plans.py [SUITE...]
"""

import json
import os
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

from suites import AGENT, ENGINE, SUITES, Suite

ROUNDS = 3


def coppice(suite: Suite, *arguments: object) -> Any:
    """Some suites have failing tests, so the status is not checked; a run without a result still raises."""
    command = [str(ENGINE), *map(str, arguments)]
    return json.loads(subprocess.run(command, cwd=suite.directory, capture_output=True).stdout)


def seconds(suite: Suite, *flags: str) -> float:
    """Processor time, which other work on the machine disturbs less than the clock's."""
    before = os.times()
    suite.run(flags)
    after = os.times()
    return after.children_user + after.children_system - before.children_user - before.children_system


def measure(name: str, scratch: Path) -> None:
    suite = SUITES[name]
    build = ["--json", "--", *suite.command()]
    paths, times, plan = scratch / "paths", scratch / "times", scratch / "plan"
    coppice(suite, "record", "-o", paths, *build)
    full = coppice(suite, "record", "-o", times, "--agent", "record=time", *build)["cost_ms"]

    for source, recordings in (("paths", [paths]), ("paths and times", [paths, times])):
        coppice(suite, "reduce", *recordings, "-o", plan, "--json")
        run = coppice(suite, "run", plan, *build)
        error = (run["predicted_ms"] - run["cost_ms"]) / full
        print(
            f"{name}, from {source}: full {full:.0f} ms, predicted {run['predicted_ms']:.0f} ms, "
            f"real {run['cost_ms']:.0f} ms, off by {error:+.0%} of full"
        )

    # The same tests in the same order, so that only the agent's work differs.
    coppice(suite, "prioritize", paths, "--algorithm", "original", "-o", plan, "--json")
    ratios = sorted(seconds(suite, f"-agentpath:{AGENT}=plan={plan}") / seconds(suite) for _ in range(ROUNDS))
    cost = f"{statistics.median(ratios):.2f} ({ratios[0]:.2f} to {ratios[-1]:.2f})"
    print(f"{name}, under a plan of all tests: {cost} of a plain run's CPU time")


if __name__ == "__main__":
    for chosen in sys.argv[1:] or ["collections", "jexl", "lang"]:
        with tempfile.TemporaryDirectory() as directory:
            measure(chosen, Path(directory))
