"""Matrices, read and scored without the engine, so that the benchmark does not take its word."""

import csv
import random
import sys
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Test:
    cost: float
    covers: frozenset[str]


Matrix = dict[str, Test]


def read_matrix(path: Path) -> Matrix:
    csv.field_size_limit(sys.maxsize)
    with path.open(newline="") as file:
        return {
            row["test"]: Test(float(row["cost"]), frozenset(row["requirements"].split()))
            for row in csv.DictReader(file)
        }


def write_matrix(matrix: Matrix, path: Path) -> None:
    with path.open("w", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["test", "cost", "requirements"])
        writer.writerows([name, test.cost, " ".join(sorted(test.covers))] for name, test in matrix.items())


def read_or_library(path: Path) -> Matrix:
    """A `rail` file lists each column's rows; the others list all costs, then each row's columns."""
    numbers = iter(path.read_text().split())

    def counted_list() -> list[str]:
        return [next(numbers) for _ in range(int(next(numbers)))]

    row_count, column_count = int(next(numbers)), int(next(numbers))
    if path.name.startswith("rail"):
        return {
            f"c{i + 1}": Test(float(next(numbers)), frozenset(counted_list())) for i in range(column_count)
        }
    costs = [float(next(numbers)) for _ in range(column_count)]
    rows: list[list[str]] = [[] for _ in costs]
    for row in range(row_count):
        for column in counted_list():
            rows[int(column) - 1].append(str(row + 1))
    return {f"c{i + 1}": Test(cost, frozenset(rows[i])) for i, cost in enumerate(costs)}


def shuffled(matrix: Matrix, seed: int) -> Matrix:
    return {name: matrix[name] for name in random.Random(seed).sample(list(matrix), len(matrix))}


def covered_by(matrix: Matrix, names: Iterable[str]) -> set[str]:
    return {requirement for name in names for requirement in matrix[name].covers}


def cover_cost(matrix: Matrix, names: list[str]) -> float:
    if covered_by(matrix, names) != covered_by(matrix, matrix):
        raise ValueError("the tests do not cover every requirement")
    return sum(matrix[name].cost for name in names)


def effectiveness(matrix: Matrix, order: list[str]) -> float:
    """CE: a test's requirements count from its end."""
    if sorted(order) != sorted(matrix):
        raise ValueError("the order is not a permutation")
    covered: set[str] = set()
    area = 0.0
    for name in order:
        area += len(covered) * matrix[name].cost
        covered |= matrix[name].covers
    return area / len(covered) / sum(test.cost for test in matrix.values())


def _classes_around(name: str) -> Iterator[str]:
    parts = name.partition("#")[0].split("$")
    return ("$".join(parts[: depth + 1]) for depth in range(len(parts)))


def as_run(order: list[str]) -> list[str]:
    """Each class, nested or not, runs together where its first test stood."""
    first: dict[str, int] = {}
    keys = {
        name: [first.setdefault(outer, place) for outer in _classes_around(name)] + [place]
        for place, name in enumerate(order)
    }
    return sorted(order, key=keys.__getitem__)


def greedy_over_classes(matrix: Matrix) -> list[str]:
    """The outermost classes by gain for their time, and within each its tests likewise."""
    covered: set[str] = set()

    def take_quickest(options: Matrix) -> str:
        name = max(options, key=lambda key: len(options[key].covers - covered) / max(options[key].cost, 1e-6))
        del options[name]
        return name

    members: dict[str, Matrix] = {}
    for name, test in matrix.items():
        members.setdefault(next(_classes_around(name)), {})[name] = test
    classes = {
        name: Test(sum(test.cost for test in tests.values()), frozenset(covered_by(tests, tests)))
        for name, tests in members.items()
    }
    order = []
    while classes:
        tests = members[take_quickest(classes)]
        while tests:
            order.append(take_quickest(tests))
            covered.update(matrix[order[-1]].covers)
    return order


def best_effectiveness(matrix: Matrix, most_sets: int) -> float | None:
    """The highest CE, by a plain dynamic program over the sets that can be covered; None past `most_sets`."""
    bits = {requirement: 1 << i for i, requirement in enumerate(covered_by(matrix, matrix))}
    tests = {(sum(bits[requirement] for requirement in test.covers), test.cost) for test in matrix.values()}
    layers: list[dict[int, float]] = [{0: 0.0}] + [{} for _ in bits]
    set_count = 0
    for size, layer in enumerate(layers):
        for covered, waited in layer.items():
            for covers, cost in tests:
                after = covered | covers
                if after != covered:
                    waiting, target = waited + cost * (len(bits) - size), layers[after.bit_count()]
                    set_count += after not in target
                    target[after] = min(waiting, target.get(after, waiting))
            if set_count > most_sets:
                return None
    return 1 - min(layers[-1].values()) / len(bits) / sum(test.cost for test in matrix.values())
