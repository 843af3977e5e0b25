"""Does `coppice diff` keep quiet on unchanged code, and name real regressions first?

python3 tools/bench_nightly.py [alarms] [releases]

The recordings stay in build/nightly. The exit status is 1 after a false alarm or a missed regression.
"""

import contextlib
import dataclasses
import itertools
import json
import os
import shutil
import subprocess
import sys
import zipfile
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import jars
import suites

WORK = suites.ROOT / "build" / "nightly"
NIGHTS, BASELINE = 11, 7
MATH = dataclasses.replace(
    suites.SUITES["math"],
    classes=r".*\.math3\.(linear|complex|fraction|transform|analysis\.(polynomials|solvers|function))\..*",
)
PACKAGE = "org.apache.commons.math3"
SLOWED_TEST = f"{PACKAGE}.linear.BlockFieldMatrixTest#testSeveralBlocks"
SLOWED_METHOD = "public FieldMatrix<T> subtract(final FieldMatrix<T> m)"
LOST_CALL = "CombinatoricsUtils.checkBinomial(n, k);"
LOST_METHOD = f"{PACKAGE}.util.CombinatoricsUtils.checkBinomial(int,int)"
PAUSE = """
    private static boolean paused;
    private static void pause() {
        if (!paused) java.util.concurrent.locks.LockSupport.parkNanos(%dL);
        paused = true;
    }
"""


@contextlib.contextmanager
def processor_load(wanted: bool) -> Iterator[None]:
    count = len(os.sched_getaffinity(0)) if wanted else 0
    spinners = [subprocess.Popen([sys.executable, "-c", "while True: pass"]) for _ in range(count)]
    try:
        yield
    finally:
        for spinner in spinners:
            spinner.kill()
            spinner.wait()


def record(suite: suites.Suite, name: str, loaded: bool = False) -> Path:
    with processor_load(loaded):
        suite.run([suites.recording_flag(WORK / name)])
    return WORK / name


def coppice(*arguments: str | Path) -> str:
    command = [str(suites.ENGINE), *(a.name if isinstance(a, Path) else a for a in arguments)]
    result = subprocess.run(command, cwd=WORK, capture_output=True, text=True)
    if result.returncode > 1:
        sys.exit(result.stderr)
    return result.stdout


def diff(nights: Sequence[Path], *options: str) -> Any:
    return json.loads(coppice("diff", *nights, *options, "--json"))


def count_false_alarms(nights: Sequence[Path]) -> int:
    print("night  baseline  test time  waiting  machine  unstable paths  failed checks")
    alarms = 0
    for index in range(1, len(nights)):
        result = diff(nights[max(0, index - BASELINE) : index + 1])
        tests = [
            json.loads(line) for line in coppice("export", nights[index], "--format", "jsonl").splitlines()
        ]
        alarms += bool(result["failed_checks"])
        print(
            f"{index + 1:5}  {len(result['old']):8}  {sum(test['cost_ms'] for test in tests) / 1000:7.1f} s"
            f"  {result['waited_share']:7.0%}  {result['machine_factor']:7.2f}  {result['paths_unstable']:14}"
            f"  {', '.join(result['failed_checks']) or 'none'}"
        )
    print(f"{len(tests):,} tests. Alarms in {len(nights) - 1} comparisons with the last nights: {alarms}")
    pairs = list(itertools.permutations(nights, 2))
    print(f"Alarms in all {len(pairs)} comparisons of one night with another: ", end="")
    print(sum(bool(diff(pair)["failed_checks"]) for pair in pairs))
    return alarms


def usual_ms(nights: Sequence[Path], test: str) -> float:
    """The baseline's median, as `diff` reports it when no threshold holds a test back."""
    for last in nights:
        result = diff([*nights, last], "--slower-ratio=1", "--slower-ms=0", "--noise=0", "--same-machine")
        for row in result["slower"]:
            if row["name"] == test:
                return float(row["old_ms"])
    sys.exit(f"{test} was not recorded")


def slowed(source: str, extra_ms: float) -> str:
    body = source.index("{", source.index(SLOWED_METHOD)) + 1
    end = source.rindex("}")
    return f"{source[:body]} pause(); {source[body:end]}{PAUSE % (extra_ms * 1e6)}}}"


@contextlib.contextmanager
def planted(extra_ms: float) -> Iterator[None]:
    """Recompiles two of the library's classes, one slower and one without a call."""
    with zipfile.ZipFile(jars.resolve(f"{MATH.artifact}:sources")[0]) as archive:

        def read(name: str) -> str:
            return archive.read(f"{PACKAGE.replace('.', '/')}/{name}.java").decode()

        sources = {
            WORK / "BlockFieldMatrix.java": slowed(read("linear/BlockFieldMatrix"), extra_ms),
            WORK / "CombinatoricsUtils.java": read("util/CombinatoricsUtils").replace(LOST_CALL, ""),
        }
    for path, text in sources.items():
        path.write_text(text)
    classes = MATH.directory / "target/classes"
    try:
        options = ["--release", "8", "-nowarn", "-encoding", "UTF-8", "-cp", str(classes), "-d", str(classes)]
        subprocess.run(["javac", *options, *sources], check=True)
        yield
    finally:
        shutil.rmtree(MATH.directory)


def count_misses(nights: Sequence[Path]) -> int:
    usual = usual_ms(nights[-BASELINE:], SLOWED_TEST)
    extra = max(2 * usual, 200)
    with planted(extra):
        runs = [record(MATH, "planted"), record(MATH, "planted-under-load", loaded=True)]
    print(f"\nPlanted: {extra:.0f} ms more for a test of {usual:.0f} ms, and a lost call")
    misses = 0
    for run, count in itertools.product(runs, (1, BASELINE)):
        result = diff([*nights[-count:], run])
        slower, uncovered = [r["name"] for r in result["slower"]], [r["method"] for r in result["uncovered"]]
        found = slower[:1] == [SLOWED_TEST] and uncovered[:1] == [LOST_METHOD]
        misses += not found
        print(
            f"{run.name}, baseline of {count}: {'both named first' if found else 'MISSED'}; lists of"
            f" {len(slower)} and {len(uncovered)}; waiting {result['waited_share']:.0%}"
        )
    print(f"\n{coppice('diff', *nights[-BASELINE:], runs[0])}")
    return misses


def check_alarms() -> bool:
    nights = [record(MATH, f"night-{number:02}", loaded=number % 3 == 0) for number in range(1, NIGHTS + 1)]
    return count_false_alarms(nights) + count_misses(nights) == 0


def show_releases() -> bool:
    lang = suites.SUITES["lang"]
    quick = r"(?!.*(ExtendedMessageFormat|OssFuzz|ReflectJre))" + lang.classes
    recordings = [
        record(
            dataclasses.replace(lang, artifact=f"org.apache.commons:commons-lang3:{version}", classes=quick),
            f"lang-{version}",
        )
        for version in ("3.19.0", "3.20.0")
    ]
    text = coppice("diff", *recordings)
    print(f"{text}\n{len(text.splitlines())} lines, {len(text.split())} words")
    return True


if __name__ == "__main__":
    parts = {"alarms": check_alarms, "releases": show_releases}
    if not set(sys.argv[1:]) <= set(parts):
        sys.exit(__doc__)
    WORK.mkdir(parents=True, exist_ok=True)
    results = [parts[name]() for name in sys.argv[1:] or parts]
    sys.exit(0 if all(results) else 1)
