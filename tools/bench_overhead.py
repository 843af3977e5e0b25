"""Times real suites as whole processes: plain, under JaCoCo, with record=paths and with record=all.

A round runs each of these once. A ratio is the geometric mean of the rounds' own, with its 95% interval.
Ctrl-C ends the measuring, and reports the rounds that are complete.
"""

import argparse
import contextlib
import itertools
import os
import statistics
import subprocess
import sys
import time
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial

import jars
from paired import Ratio
from suites import ENGINE, SUITES, Suite, outcomes, recording_flag

JACOCO = "org.jacoco:org.jacoco.agent:0.8.16:runtime"
# Left alone, G1 may give one way twice the heap of another, and its page faults can cost more than the agent.
HEAP = ("-Xms512m", "-Xmn256m")
WAYS = ("plain", "jacoco", "paths", "all")
PAIRS = (("jacoco", "plain"), ("paths", "plain"), ("all", "plain"), ("paths", "jacoco"), ("all", "jacoco"))


@dataclass(frozen=True)
class Sample:
    seconds: dict[str, float]  # by clock
    outcomes: frozenset[str]


Round = dict[str, Sample]  # by way


def flags_for(way: str, suite: Suite) -> list[str]:
    if way == "jacoco":
        # Left alone, JaCoCo would also instrument the test framework, and look slower than it need be.
        classes = suite.directory / "target/classes"
        folders = {file.parent for file in classes.rglob("*.class") if file.stem != "module-info"}
        package = os.path.relpath(os.path.commonpath(folders), classes).replace(os.sep, ".")
        return [f"-javaagent:{jars.resolve(JACOCO)[0]}=append=false,includes={package}.*"]
    return [] if way == "plain" else [f"{recording_flag(suite.directory / way)},record={way}"]


def sample(suite: Suite, way: str) -> Sample:
    command = suite.command([*HEAP, *flags_for(way, suite)])
    start = time.monotonic()
    with subprocess.Popen(
        command, cwd=suite.directory, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, errors="replace"
    ) as process:
        assert process.stdout
        output = process.stdout.read()
        _, _, usage = os.wait4(process.pid, 0)
    seconds = {"wall": time.monotonic() - start, "CPU": usage.ru_utime + usage.ru_stime}
    return Sample(seconds, frozenset(outcomes(output)))


def measure_round(name: str, ways: Sequence[str], number: int, together: bool) -> Round:
    shift = number % len(ways)
    order = [*ways[shift:], *ways[:shift]]
    with ThreadPoolExecutor(len(ways) if together else 1) as pool:
        samples = dict(zip(order, pool.map(partial(sample, SUITES[name]), order), strict=True))
    said = ("{} {wall:.2f} s, CPU {CPU:.2f} s".format(way, **samples[way].seconds) for way in ways)
    print(f"round {number + 1}, {name}, load {os.getloadavg()[0]:.1f}:", "; ".join(said), file=sys.stderr)
    for way in ways:
        if not samples[way].outcomes or "0 tests successful" in samples[way].outcomes:
            sys.exit(f"{name}, {way}: the suite did not run to its end")
    return samples


def measure(names: Sequence[str], ways: Sequence[str], rounds: int, together: bool) -> dict[str, list[Round]]:
    """Round by round, so that a busy spell falls on all suites."""
    for name in names:
        SUITES[name].command()  # fetches it
    measured = defaultdict(list)
    with contextlib.suppress(KeyboardInterrupt):
        for number, name in itertools.product(range(rounds), names):
            samples = measure_round(name, ways, number, together)
            measured[name].append(samples)
    return measured


def changed_outcomes(name: str, rounds: Sequence[Round]) -> Iterator[str]:
    plain = [samples["plain"].outcomes for samples in rounds]
    for samples in rounds:
        # JaCoCo adds members to classes, which some tests of reflection notice.
        for way in samples.keys() - {"jacoco"}:
            if samples[way].outcomes not in plain:
                yield f"{name}, {way}: outcomes differ: {sorted(samples[way].outcomes ^ plain[0])}"


def print_row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def main(names: Sequence[str], rounds: int, together: bool, reduce: bool) -> None:
    ways = ("plain", "all") if reduce else WAYS
    pairs = [pair for pair in PAIRS if set(pair) <= set(ways)]
    measured = measure(names, ways, rounds, together)
    clocks = ["CPU"] if together else ["wall", "CPU"]
    heads = ["Suite", "Rounds", "Clock", "Plain", *(" / ".join(pair) for pair in pairs)]
    print_row(*heads)
    print_row(*("---" for _ in heads))
    rows: dict[str, list[list[Ratio]]] = defaultdict(list)
    for name, done in measured.items():
        for clock in clocks:
            times = {way: [samples[way].seconds[clock] for samples in done] for way in ways}
            rows[clock].append([Ratio.of(times[way], times[base]) for way, base in pairs])
            print_row(name, len(done), clock, f"{statistics.median(times['plain']):.1f} s", *rows[clock][-1])
    summaries: dict[str, Callable[[Sequence[Ratio]], Ratio]] = {
        "Geometric mean": Ratio.mean_of,
        "Worst": lambda ratios: max(ratios, key=lambda ratio: ratio.value),
    }
    for label, summarize in summaries.items():
        for clock in clocks:
            print_row(label, "", clock, "", *map(summarize, zip(*rows[clock], strict=True)))
    for name in measured if reduce else ():
        print(flush=True)
        subprocess.run([ENGINE, "reduce", SUITES[name].directory / "all"], check=True)
    if changes := [change for name, done in measured.items() for change in changed_outcomes(name, done)]:
        sys.exit("\n".join(changes))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("suites", nargs="*", default=list(SUITES), help=" ".join(SUITES))
    parser.add_argument("--rounds", type=int, default=8, help=f"best a multiple of {len(WAYS)}")
    parser.add_argument(
        "--together", action="store_true", help="run a round's ways at once, so that they meet the same noise"
    )
    parser.add_argument(
        "--reduce", action="store_true", help="only record everything, and reduce each recording"
    )
    arguments = parser.parse_args()
    if unknown := [name for name in arguments.suites if name not in SUITES]:
        parser.error(f"no suite is named {unknown[0]}; there are {', '.join(SUITES)}")
    if arguments.rounds < 1:
        parser.error("--rounds must be at least 1")
    main(arguments.suites, arguments.rounds, arguments.together, arguments.reduce)
