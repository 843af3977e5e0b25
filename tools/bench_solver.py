"""Measures `best` against its targets, HiGHS and the papers' techniques; see docs/measurements.md."""

import argparse
import csv
import math
import subprocess
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from fnmatch import fnmatch
from pathlib import Path

from solver_bench import matrices
from solver_bench.generate import ENTRIES_PER_TEST
from solver_bench.solvers import Run, run_engine, run_highs

TWELVE = [(name, by) for name in ("grd", "2opt", "hgs", "dgr") for by in ("cost", "coverage", "ratio")]
HARD_TO_PROVE = "grep-function"
PEER_SECONDS = 20.0
MOST_SETS = 300_000
SCALE_TESTS = 100_000
SCALE_RUNS = ["reduce grd", "reduce hgs", "reduce dgr", "reduce best", "prioritize best"]

Verdicts = Iterator[tuple[str, bool]]


@dataclass(frozen=True)
class Bench:
    engine: Path
    data: Path
    work: Path
    only: list[str]

    def wants(self, name: str) -> bool:
        return any(fnmatch(name, pattern) for pattern in self.only)

    def files(self, *folders: str) -> Iterator[tuple[Path, dict[str, str]]]:
        """The chosen files of best-known.tsv in these folders, each with its line."""
        with (self.data / "best-known.tsv").open(newline="") as file:
            for known in csv.DictReader(file, delimiter="\t"):
                path = self.data / known["file"]
                if path.parent.name in folders and self.wants(path.stem):
                    yield path, known

    def run(self, *arguments: object) -> Run:
        return run_engine(self.engine, *arguments)


def show(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def show_header(*cells: str) -> None:
    show(*cells)
    print("|---" * len(cells) + "|")


def marked(value: float, proved: bool, digits: str = ".10g") -> str:
    return f"{value:{digits}}{'*' if proved else ''}"


def exact(bench: Bench) -> Verdicts:
    show_header("File", "Objective", "best", "ms", "HiGHS", "ms")
    proved, ours, peers = [], 0.0, 0.0
    for path, known in bench.files("paper", "suites", "faults"):
        matrix = matrices.read_matrix(path)
        for objective, key in (("time", "least_cost"), ("size", "least_size")):
            result = bench.run("reduce", path, "--minimize", objective).result
            cost = matrices.cover_cost(matrix, result["tests"])
            value = cost if objective == "time" else len(result["tests"])
            peer = run_highs(matrix, objective == "size", PEER_SECONDS)
            proved.append(result["optimal"] and math.isclose(value, float(known[key])))
            if path.stem != HARD_TO_PROVE:
                ours += result["solve_seconds"]
                peers += peer.seconds
            our_cells = marked(value, result["optimal"]), f"{result['solve_seconds'] * 1000:.1f}"
            show(
                path.stem,
                objective,
                *our_cells,
                marked(peer.value, peer.optimal),
                f"{peer.seconds * 1000:.1f}",
            )
    yield f"proved optimal: {sum(proved)} of {len(proved)}", all(proved)
    yield f"without {HARD_TO_PROVE}: {ours:.3f} s against {peers:.2f} s; a tenth at most", ours <= peers / 10


def orlib(bench: Bench) -> Verdicts:
    show_header("File", "Best known", "best", "Bound", "s", "Shuffled", "s", "HiGHS", "s")
    misses, losses = [0, 0], 0
    for path, known in bench.files("orlib"):
        matrix = matrices.read_or_library(path)
        limit = 20.0 if path.stem == "rail507" else 5.0
        peer = run_highs(matrix, False, limit)
        cells: list[str] = []
        for index, variant in enumerate((matrix, matrices.shuffled(matrix, 1))):
            matrices.write_matrix(variant, bench.work / "orlib.csv")
            result = bench.run("reduce", bench.work / "orlib.csv", "--time-limit", limit).result
            cost = matrices.cover_cost(matrix, result["tests"])
            misses[index] += cost > float(known["least_cost"])
            losses += cost > peer.value
            bound = [] if index else [f"{result['lower_bound']:g}"]
            cells += [marked(cost, result["optimal"]), *bound, f"{result['solve_seconds']:.2f}"]
        show(path.stem, known["least_cost"], *cells, marked(peer.value, peer.optimal), f"{peer.seconds:.2f}")
    yield f"above the best known: {misses[0]}, and {misses[1]} shuffled; one each at most", max(misses) <= 1
    yield f"worse than HiGHS: {losses}", losses == 0


def flat(bench: Bench) -> Verdicts:
    show_header("File", "best", "s", "Best of the twelve", "Plain dynamic program")
    below = suboptimal = 0
    for path, _ in bench.files("paper", "suites"):
        matrix = matrices.read_matrix(path)
        result = bench.run("prioritize", path, "--flat").result
        ours = matrices.effectiveness(matrix, result["tests"])
        others = (bench.run("prioritize", path, "--algorithm", name, "--by", by) for name, by in TWELVE)
        rival = max(matrices.effectiveness(matrix, other.result["tests"]) for other in others)
        optimum = matrices.best_effectiveness(matrix, MOST_SETS)
        below += ours < rival - 1e-12
        suboptimal += optimum is not None and abs(ours - optimum) > 1e-12
        our_cells = marked(ours, result.get("optimal", False), ".6f"), f"{result['solve_seconds']:.2f}"
        show(path.stem, *our_cells, f"{rival:.6f}", "too many sets" if optimum is None else f"{optimum:.6f}")
    yield f"below one of the twelve: {below}", below == 0
    yield f"off a known optimum: {suboptimal}", suboptimal == 0


def as_run(bench: Bench) -> Verdicts:
    show_header("File", "best", "s", "Greedy over whole classes", "GRD by ratio", "Original order")
    beaten = []
    for path, _ in bench.files("suites"):
        matrix = matrices.read_matrix(path)
        result = bench.run("prioritize", path).result
        grd = bench.run("prioritize", path, "--algorithm", "grd").result["tests"]
        orders = result["tests"], matrices.greedy_over_classes(matrix), grd, list(matrix)
        ours, *others = (matrices.effectiveness(matrix, matrices.as_run(order)) for order in orders)
        beaten.append(ours > others[0])
        show(
            path.stem, f"{ours:.6f}", f"{result['solve_seconds']:.2f}", *(f"{other:.6f}" for other in others)
        )
    yield f"above greedy over whole classes: {sum(beaten)} of {len(beaten)}", all(beaten)


def generated(bench: Bench, test_count: int) -> Path:
    """Made by another process, since a child's peak memory starts from its parent's."""
    path = bench.work / f"generated-{test_count}.csv"
    tools = Path(__file__).parent
    if not path.exists() or path.stat().st_mtime < (tools / "solver_bench/generate.py").stat().st_mtime:
        unfinished = path.with_suffix(".part").resolve()
        command = [sys.executable, "-m", "solver_bench.generate", str(test_count), str(unfinished)]
        subprocess.run(command, cwd=tools, check=True)
        unfinished.rename(path)
    return path


def scale(bench: Bench) -> Verdicts:
    paths = generated(bench, SCALE_TESTS // 10), generated(bench, SCALE_TESTS)
    show_header(
        "Run", "Solve s, a tenth", "Solve s", "Ratio", "With reading, s", "Ratio", "Bytes an entry", "Result"
    )
    ratios, footprints = [0.0], [0.0]
    for command, algorithm in (name.split() for name in SCALE_RUNS if bench.wants(name.replace(" ", "-"))):
        small, large = (bench.run(command, path, "--algorithm", algorithm) for path in paths)
        solving, result = (small.result["solve_seconds"], large.result["solve_seconds"]), large.result
        ratios += [solving[1] / solving[0], large.seconds / small.seconds]
        footprints.append(large.peak_bytes / (SCALE_TESTS * ENTRIES_PER_TEST))
        outcome = (
            f"{result['cost_ms'] / 1000:.1f} s" if command == "reduce" else f"CE {result['ce_as_run']:.4f}"
        )
        if result.get("lower_bound"):
            outcome += f", bound {result['lower_bound'] / 1000:.1f} s"
        figures = *solving, ratios[-2], large.seconds, ratios[-1], footprints[-1]
        show(f"{command} {algorithm}", *(f"{figure:.1f}" for figure in figures), outcome)
    yield f"time against a tenth of the size: {max(ratios):.1f}; 25 at most", max(ratios) <= 25
    yield f"bytes an entry: {max(footprints):.1f}; 24 at most", max(footprints) <= 24


ROWS: dict[str, Callable[[Bench], Verdicts]] = {
    "exact": exact,
    "orlib": orlib,
    "flat": flat,
    "as-run": as_run,
    "scale": scale,
}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--engine", type=Path, required=True)
    parser.add_argument("--data", type=Path, required=True, help="the folder that holds best-known.tsv")
    parser.add_argument("--work", type=Path, required=True, help="where converted and generated suites go")
    parser.add_argument("--rows", nargs="+", choices=ROWS, default=list(ROWS))
    parser.add_argument("--only", nargs="+", default=["*"], help="globs for file stems, or for runs of scale")
    options = parser.parse_args()
    if options.rows != ["scale"] and not (options.data / "best-known.tsv").is_file():
        parser.error(f"{options.data} has no best-known.tsv; only the row scale runs without it")
    options.work.mkdir(parents=True, exist_ok=True)
    bench = Bench(options.engine, options.data, options.work, options.only)
    all_met = True
    for row in options.rows:
        print(f"\n## {row} (* is proved optimal)\n")
        verdicts = list(ROWS[row](bench))
        print("", *(f"{'met' if met else 'MISSED'}: {text}" for text, met in verdicts), sep="\n")
        all_met &= all(met for _, met in verdicts)
    return 0 if all_met else 1


if __name__ == "__main__":
    sys.exit(main())
