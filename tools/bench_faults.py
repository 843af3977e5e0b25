"""What each kind of plan saves, and which of PIT's mutants it would miss. docs/faults.md has the method."""

import json
from pathlib import Path
from typing import Any

import mutants
from mutants import Library

CRITERIA = ("path", "context", "edge", "method")
COLUMNS = ("time saved", "mutants lost", "first failure, ms")
ORDERS = {"original": "Original order", "random": "Random order", "fastest": "Fastest first"}
RUNS = 5


def evaluate(library: Library, recording: Path, *command: str) -> Any:
    plan = library.home / "study.plan"
    mutants.coppice(library, *command, recording, "-o", plan)
    report = mutants.mutation_matrix(library) / "mutations.xml"
    return json.loads(mutants.coppice(library, "evaluate", plan, recording, "--faults", report, "--json"))


def cells(score: Any, whole: Any) -> list[str]:
    return [
        f"{1 - score['cost_ms'] / whole['total_cost_ms']:.0%}",
        f"{score['faults_lost'] / whole['total_faults']:.1%}",
        f"{score['median_failure_ms']:.0f} / {score['mean_failure_ms']:.0f}",
    ]


def study(library: Library) -> dict[str, list[str]]:
    mutants.mutation_matrix(library)
    recording = mutants.record(library, RUNS)
    rows, sizes = {}, []
    for criterion in CRITERIA:
        result = evaluate(library, recording, "reduce", "--criterion", criterion)
        sizes.append(f"{result['tests_run']} by {criterion}")
        rows[f"**`reduce` by `{criterion}`**"] = cells(result, result)
        rows[f"Random, in `{criterion}`'s time"] = cells(result["baselines"]["random"], result)
        rows[f"Fastest, in `{criterion}`'s time"] = cells(result["baselines"]["fastest"], result)
    for criterion in CRITERIA:
        result = evaluate(library, recording, "prioritize", "--criterion", criterion)
        rows[f"**`prioritize` by `{criterion}`**"] = cells(result, result)
    rows |= {label: cells(result["baselines"][name], result) for name, label in ORDERS.items()}
    print(
        f"{library.coordinate}: {result['total_tests']} tests in {result['total_cost_ms']:.0f} ms; "
        f"{result['total_faults']} mutants fail a test, and {result['uncounted_faults']} do not end; "
        f"reduce keeps {', '.join(sizes)}\n"
    )
    return rows


def main() -> None:
    studies = [study(library) for library in mutants.LIBRARIES]
    header = ["", *(f"{library.name}: {column}" for library in mutants.LIBRARIES for column in COLUMNS)]
    rows = ([label, *(cell for rows in studies for cell in rows[label])] for label in studies[0])
    mutants.print_table([header, *rows])


if __name__ == "__main__":
    main()
