"""Times real suites as whole processes, in turn: plain, under JaCoCo, with record=paths and record=all."""

import argparse
import resource
import statistics
import subprocess
import sys
import time
from collections import defaultdict
from dataclasses import dataclass

import jars
from suites import ENGINE, SUITES, Suite, outcomes, recording_flag

JACOCO = "org.jacoco:org.jacoco.agent:0.8.16:runtime"
WAYS = ("plain", "jacoco", "paths", "coppice")


@dataclass(frozen=True)
class Sample:
    wall: float
    cpu: float
    outcomes: list[str]


def flags_for(way: str, suite: Suite) -> list[str]:
    if way == "jacoco":
        # Left alone, JaCoCo would also instrument the test framework, and look slower than it need be.
        package = ".".join(suite.test_classes()[0].split(".")[:4])
        return [f"-javaagent:{jars.resolve(JACOCO)[0]}=append=false,includes={package}.*"]
    if way == "paths":
        return [recording_flag(suite.directory / "paths") + ",record=paths"]
    return [recording_flag(suite.directory / "recording")] if way == "coppice" else []


def children_cpu() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def sample(suite: Suite, way: str) -> Sample:
    suite.command()  # fetches the suite, off the clock
    flags = flags_for(way, suite)
    wall, cpu = time.monotonic(), children_cpu()
    output = suite.run(flags).stdout
    return Sample(time.monotonic() - wall, children_cpu() - cpu, outcomes(output))


def measure(name: str, ways: list[str], rounds: int) -> dict[str, list[Sample]]:
    samples = defaultdict(list)
    for round_number in range(rounds):
        shift = round_number % len(ways)
        for way in ways[shift:] + ways[:shift]:
            samples[way].append(sample(SUITES[name], way))
    seen = {tuple(one.outcomes) for one in samples["plain"]}
    if () in seen:
        sys.exit(f"{name}: the suite did not finish")
    for one in samples["coppice"]:
        if tuple(one.outcomes) not in seen:
            sys.exit(f"{name}: outcomes differ: {set(one.outcomes) ^ set(samples['plain'][0].outcomes)}")
    return samples


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("suites", nargs="*", default=list(SUITES), help=" ".join(SUITES))
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument(
        "--reduce", action="store_true", help="only record everything, and reduce each recording"
    )
    arguments = parser.parse_args()
    ways = [way for way in WAYS if way in ("plain", "coppice") or not arguments.reduce]
    ratios = defaultdict(list)
    for name in arguments.suites:
        samples = measure(name, ways, arguments.rounds)
        wall = {way: statistics.median(one.wall for one in samples[way]) for way in ways}
        cpu = {way: statistics.median(one.cpu for one in samples[way]) for way in ways}
        recording = SUITES[name].directory / "recording"
        size = sum(file.stat().st_size for file in recording.iterdir())
        line = f"{name:12} plain {wall['plain']:5.1f} s"
        for way in ways[1:]:
            ratios[way].append(wall[way] / wall["plain"])
            line += f"   {way} {ratios[way][-1]:.2f} (CPU {cpu[way] / cpu['plain']:.2f})"
        print(f"{line}   file {size / 1e6:.1f} MB   same outcomes", flush=True)
        if arguments.reduce:
            subprocess.run([ENGINE, "reduce", recording], check=True)
            print(flush=True)
    print("geometric mean:", *(f"{way} {statistics.geometric_mean(ratios[way]):.2f}" for way in ways[1:]))


if __name__ == "__main__":
    main()
