"""Writes a large suite with clustered, heavy-tailed coverage: `python -m solver_bench.generate TESTS FILE`.

There are 50 paths and 500 entries for each test. A path lives in one module, and is reached from tests near
it: most paths by a few tests, some by thousands. Tests differ in breadth and time by orders of magnitude.
Paths are drawn one by one, so few have the same tests; real suites are far more repetitive, and easier.
"""

import sys
from pathlib import Path
from typing import Any

import numpy as np  # type: ignore[import-not-found, unused-ignore]

PATHS_PER_TEST = 50
ENTRIES_PER_TEST = 500
MODULE_TESTS = 250
CLASS_TESTS = 10
MOST_TESTS_PER_PATH = 5000
SOLE_SHARE = 0.01  # of the paths have a single test
STRAY_SHARE = 0.03  # of the entries come from anywhere in the suite


def _draw_entries(random: Any, breadths: Any, degrees: Any, paths: Any) -> Any:
    """For each of `paths` a test, as test * path count + path."""
    test_count, path_count = len(breadths), len(degrees)
    width = np.minimum(test_count, MODULE_TESTS * (1 + degrees[paths] // 25))
    width[random.random(len(paths)) < STRAY_SHARE] = test_count
    low = np.minimum(paths // (MODULE_TESTS * PATHS_PER_TEST) * MODULE_TESTS, test_count - width)
    totals = np.concatenate([[0], np.cumsum(breadths)])
    spots = totals[low] + random.random(len(paths)) * (totals[low + width] - totals[low])
    tests = np.minimum(np.searchsorted(totals, spots, side="right") - 1, test_count - 1)
    return tests * path_count + paths


def _distinct(entries: Any) -> Any:
    entries.sort()
    return entries[np.concatenate([[True], entries[1:] != entries[:-1]])]


def generate(test_count: int, path: Path) -> None:
    random = np.random.default_rng(1)
    path_count, entry_count = test_count * PATHS_PER_TEST, test_count * ENTRIES_PER_TEST
    breadths = random.lognormal(0, 1.2, test_count)
    costs = np.sqrt(breadths) * random.lognormal(2, 1.5, test_count)
    degrees = np.minimum(2.6 * (1 + random.pareto(1.3, path_count)), MOST_TESTS_PER_PATH).astype(np.int64)
    degrees[random.random(path_count) < SOLE_SHARE] = 1
    owners = np.repeat(np.arange(path_count), degrees)
    entries = _distinct(_draw_entries(random, breadths, degrees, owners))
    shared = owners[degrees[owners] > 1]
    while len(entries) < entry_count:
        more = np.sort(random.choice(shared, 2 * (entry_count - len(entries)) + 1000))
        fresh = _distinct(_draw_entries(random, breadths, degrees, more))
        fresh = fresh[entries[np.minimum(np.searchsorted(entries, fresh), len(entries) - 1)] != fresh]
        entries = _distinct(
            np.concatenate([entries, random.permutation(fresh)[: entry_count - len(entries)]])
        )
    starts = np.searchsorted(entries, np.arange(test_count + 1) * path_count)
    with path.open("w") as file:
        file.write("test,cost,requirements\n")
        for test in range(test_count):
            words = " ".join(map(str, (entries[starts[test] : starts[test + 1]] % path_count).tolist()))
            file.write(f"C{test // CLASS_TESTS}#t{test % CLASS_TESTS},{costs[test]:.3f},{words}\n")


if __name__ == "__main__":
    generate(int(sys.argv[1]), Path(sys.argv[2]))
