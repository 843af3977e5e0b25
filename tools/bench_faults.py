"""What each kind of plan saves, and which of PIT's mutants it would miss. docs/faults.md has the method."""

import json
from pathlib import Path
from typing import Any

import mutants
from mutants import Library

CRITERIA = ("path", "context", "edge", "method")
RUNS = 5


def evaluate(library: Library, recording: Path, *command: str) -> Any:
    plan = library.home / "study.plan"
    mutants.coppice(library, *command, recording, "-o", plan)
    report = mutants.mutation_matrix(library) / "mutations.xml"
    return json.loads(mutants.coppice(library, "evaluate", plan, recording, "--faults", report, "--json"))


def row(label: str, score: Any, whole: Any) -> list[str]:
    return [
        label,
        f"{1 - score['cost_ms'] / whole['total_cost_ms']:.0%}",
        f"{score['faults_lost']:.0f} ({score['faults_lost'] / whole['total_faults']:.1%})",
        f"{score['apfdc']:.3f}",
        f"{score['median_failure_ms']:.0f}",
        f"{score['mean_failure_ms']:.0f}",
    ]


def study(library: Library) -> list[list[str]]:
    recording = mutants.record(library, RUNS)
    rows = []
    for criterion in CRITERIA:
        result = evaluate(library, recording, "reduce", "--criterion", criterion)
        rows.append(row(f"`reduce` by `{criterion}`", result, result))
        rows.append(row("random, equal time", result["baselines"]["random"], result))
        rows.append(row("fastest first, equal time", result["baselines"]["fastest"], result))
    for criterion in CRITERIA:
        result = evaluate(library, recording, "prioritize", "--criterion", criterion)
        rows.append(row(f"`prioritize` by `{criterion}`", result, result))
    for name in ("original", "random", "fastest"):
        rows.append(row(f"{name} order", result["baselines"][name], result))
    print(
        f"{library.coordinate}: {result['total_tests']} tests, {result['total_cost_ms']:.0f} ms, "
        f"{result['total_faults']} mutants that fail a test, {result['uncounted_faults']} that do not end\n"
    )
    return rows


def main() -> None:
    for library in mutants.LIBRARIES:
        header = ["Plan", "Time saved", "Mutants lost", "APFDc", "First failure, median ms", "Mean ms"]
        mutants.print_table([header, *study(library)])


if __name__ == "__main__":
    main()
