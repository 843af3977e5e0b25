"""Which of PIT's mutants each kind of plan would miss, and how soon each order finds them.

docs/measurements.md has the method. The exit status is 1 if a target is missed.
"""

import argparse
import contextlib
import json
import subprocess
import sys
from collections.abc import Callable
from typing import Any

import mutants
from mutants import Library

# The constants of --for faults were chosen on these.
SEEN = ("commons-cli", "commons-codec")
BUDGETS = ("10%", "25%")
FAULTS = ("--for", "faults")
BASELINES = {"fastest": "Fastest first", "random": "Random"}


class Study:
    """What `coppice evaluate` makes of each plan for one library."""

    def __init__(self, library: Library) -> None:
        self.library = library
        self.budgets = {}
        for budget in BUDGETS:
            # `reduce` refuses a budget that the kept tests exceed, and says so.
            with contextlib.suppress(subprocess.CalledProcessError):
                self.budgets[budget] = self.evaluate_both("reduce", "--budget", budget)
        self.covers = self.evaluate_both("reduce")
        self.orders = self.evaluate_both("prioritize")
        self.whole = self.orders["faults"]

    def evaluate(self, *command: str) -> Any:
        library = self.library
        plan, report = library.home / "study.plan", mutants.mutation_matrix(library) / "mutations.xml"
        mutants.coppice(library, *command, library.recordings, "-o", plan)
        arguments = (plan, library.recordings, "--faults", report, "--json")
        return json.loads(mutants.coppice(library, "evaluate", *arguments))

    def evaluate_both(self, *command: str) -> dict[str, Any]:
        """The baselines get the time of the plan for faults."""
        faults = self.evaluate(*command, *FAULTS)
        return {"faults": faults, "coverage": self.evaluate(*command), **faults["baselines"]}

    def share_lost(self, score: Any) -> float:
        return float(score["faults_lost"] / self.whole["total_faults"])

    def lost(self, score: Any) -> str:
        return f"{score['faults_lost']:.0f} ({self.share_lost(score):.1%})"

    def cover(self, score: Any) -> str:
        return f"{self.lost(score)} in {score['time_ms'] / self.whole['total_time_ms']:.0%}"


def first_failure(score: Any) -> str:
    return f"{score['median_failure_ms']:,.0f} / {score['mean_failure_ms']:,.0f}"


def print_rows(studies: list[Study], columns: dict[str, str], cell: Callable[[Study, str], str]) -> None:
    rows = [["Library", *columns.values()]]
    for study in studies:
        label = study.library.name + ("" if study.library.name in SEEN else " (unseen)")
        rows.append([label, *(cell(study, key) for key in columns)])
    mutants.print_table(rows)


def print_libraries(studies: list[Study]) -> None:
    columns = {"total_tests": "Tests", "total_time_ms": "Time, ms", "total_shared_ms": "Of that shared"}
    columns |= {"total_faults": "Mutants that fail a test", "uncounted_faults": "Not counted"}
    print_rows(studies, columns, lambda study, key: f"{study.whole[key]:,.0f}")


def print_budget(studies: list[Study], budget: str) -> None:
    print(f"Mutants lost in {budget} of the time\n")
    columns = {"faults": "`--for faults`", "coverage": "`reduce`", **BASELINES}
    print_rows(
        studies,
        columns,
        lambda study, key: study.lost(study.budgets[budget][key]) if budget in study.budgets else "refused",
    )


def print_covers_and_orders(studies: list[Study]) -> None:
    print("Mutants lost by a cover, and its time\n")
    columns = {"faults": "`--for faults`", "coverage": "`reduce`"}
    columns |= {key: f"{label}, in the time of `--for faults`" for key, label in BASELINES.items()}
    print_rows(studies, columns, lambda study, key: study.cover(study.covers[key]))
    print("Time to the first failure in ms: median / mean\n")
    columns = {"faults": "`--for faults`", "coverage": "`prioritize`", **BASELINES, "original": "Original"}
    print_rows(studies, columns, lambda study, key: first_failure(study.orders[key]))


def check_targets(studies: list[Study]) -> bool:
    results = []

    def check_each(target: str, holds: Callable[[Study], bool], most: bool = False) -> None:
        misses = [study.library.name for study in studies if not holds(study)]
        met = 2 * len(misses) < len(studies) if most else not misses
        results.append((target, met, f"not on {', '.join(misses)}" if misses else "on all"))

    def check_budget(budget: str) -> None:
        def lost(study: Study, key: str) -> int:
            return int(study.budgets[budget][key]["faults_lost"])

        ours, theirs = (
            sum(lost(study, key) for study in studies if budget in study.budgets)
            for key in ("faults", "fastest")
        )
        target = f"At {budget}, at most half of fastest-first's losses in all"
        results.append((target, 2 * ours <= theirs, f"{ours} against {theirs}"))
        check_each(
            f"At {budget}, never behind it",
            lambda s: budget in s.budgets and lost(s, "faults") <= lost(s, "fastest"),
        )

    for budget in BUDGETS:
        check_budget(budget)
    check_each(
        "At 25%, at most 2% lost on most",
        lambda s: "25%" in s.budgets and s.share_lost(s.budgets["25%"]["faults"]) <= 0.02,
        True,
    )
    check_each("The cover loses at most 1%", lambda s: s.share_lost(s.covers["faults"]) <= 0.01)
    check_each(
        "The mean first failure comes sooner than with `prioritize`",
        lambda s: s.orders["faults"]["mean_failure_ms"] < s.orders["coverage"]["mean_failure_ms"],
    )
    rows = ([target, f"{'Met' if met else 'Missed'}: {detail}"] for target, met, detail in results)
    mutants.print_table([["Target", "Result"], *rows])
    return all(met for _, met, _ in results)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=3, help="recordings of each suite; 0 uses the last ones")
    parser.add_argument("--only", nargs="+", choices=[library.name for library in mutants.LIBRARIES])
    options = parser.parse_args()
    studies = []
    for library in mutants.LIBRARIES:
        if options.only and library.name not in options.only:
            continue
        mutants.mutation_matrix(library)
        if options.runs > 0:
            mutants.record(library, options.runs)
        studies.append(Study(library))
    print_libraries(studies)
    for budget in BUDGETS:
        print_budget(studies, budget)
    print_covers_and_orders(studies)
    return 0 if check_targets(studies) else 1


if __name__ == "__main__":
    sys.exit(main())
