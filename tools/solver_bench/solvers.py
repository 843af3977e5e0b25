"""Runs the engine and its peer."""

import json
import os
import subprocess
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import highspy  # type: ignore[import-not-found, unused-ignore]

from solver_bench.matrices import Matrix, cover_cost


@dataclass(frozen=True)
class Run:
    result: dict[str, Any]
    seconds: float
    peak_bytes: int


def run_engine(engine: Path, *arguments: object) -> Run:
    command = [str(engine), *map(str, arguments), "--json"]
    # A child's peak starts at this process's, which HiGHS raises to gigabytes.
    Path("/proc/self/clear_refs").write_text("5")
    start = time.monotonic()
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        assert process.stdout
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
    if status != 0:
        raise subprocess.CalledProcessError(os.waitstatus_to_exitcode(status), command)
    return Run(json.loads(output), time.monotonic() - start, usage.ru_maxrss * 1024)


@dataclass(frozen=True)
class PeerRun:
    value: float
    optimal: bool
    seconds: float


def run_highs(matrix: Matrix, by_size: bool, time_limit: float) -> PeerRun:
    """One thread and no gap allowed. Building the model is not timed."""
    columns: dict[str, list[int]] = {}
    for index, test in enumerate(matrix.values()):
        for requirement in sorted(test.covers):
            columns.setdefault(requirement, []).append(index)
    highs = highspy.Highs()
    for option, value in {
        "output_flag": False,
        "threads": 1,
        "mip_rel_gap": 0.0,
        "time_limit": time_limit,
    }.items():
        highs.setOptionValue(option, value)
    for index, test in enumerate(matrix.values()):
        highs.addCol(1.0 if by_size else test.cost, 0.0, 1.0, 0, [], [])
        highs.changeColIntegrality(index, highspy.HighsVarType.kInteger)
    starts, entries = [], list[int]()
    for row in columns.values():
        starts.append(len(entries))
        entries += row
    count = len(starts)
    highs.addRows(
        count, [1.0] * count, [highspy.kHighsInf] * count, len(entries), starts, entries, [1.0] * len(entries)
    )
    start = time.monotonic()
    highs.run()
    seconds = time.monotonic() - start
    if not highs.getSolution().value_valid:
        return PeerRun(float("inf"), False, seconds)
    chosen = [name for name, share in zip(matrix, highs.getSolution().col_value, strict=True) if share > 0.5]
    cost = cover_cost(matrix, chosen)
    return PeerRun(
        len(chosen) if by_size else cost, highs.getModelStatus() == highspy.HighsModelStatus.kOptimal, seconds
    )
