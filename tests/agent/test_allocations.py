"""Each of the agent's allocations fails in turn, in a real JVM.

The tests' results must stay, and a test that the recording calls whole must have all that it has
without the fault.
"""

import os
import re
import subprocess
from pathlib import Path

import pytest
from jvm import JUNIT4, Program, recorded_tests
from observations import Observations
from products import ROOT, coppice

SOURCES = Path(__file__).parent / "programs/allocations"
FAILING_AGENT = "build/failing/libcoppice.so"
ONE_IN = 30


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    subprocess.run(["make", "-s", FAILING_AGENT], cwd=ROOT, check=True)
    program = Program.build(SOURCES, tmp_path_factory.mktemp("shop"), JUNIT4)

    def run(**variables):
        out = tmp_path_factory.mktemp("recording")
        flags = [f"-agentpath:{ROOT / FAILING_AGENT}=out={out}"]
        return out, program.run(
            "org.junit.runner.JUnitCore", "checks.ShopTest", flags=flags, env=os.environ | variables
        )

    return run


def results(process):
    return process.returncode, re.findall(r"^\d\) .*|^Tests run.*", process.stdout, re.MULTILINE)


def problems(whole, plain, out, process):
    if re.fullmatch(r"refused\ncoppice: .*memory.*\n", process.stderr) and not process.stdout:
        return  # It would not start, and said why.
    if results(process) != results(plain):
        yield f"the results changed: {process.stdout[:500]}"
    warned = "coppice: " in process.stderr
    if coppice("show", out, status=None).returncode != 0:
        if not warned:
            yield "no recording, and no word of it"
        return
    tests, seen, expected = recorded_tests(out), Observations(out), Observations(whole)
    for name, test in recorded_tests(whole).items():
        if name not in tests:
            if not warned:
                yield f"{name} is lost without a word"
        elif tests[name]["complete"]:
            if (tests[name]["paths"], tests[name]["outcome"]) != (test["paths"], test["outcome"]):
                yield f"{name} has other paths or another outcome"
            unsure = {use.replace("may have ", "") for use in seen.of(name)}
            lacking = expected.of(name, "field app.Shop.", "fields app", "presence") - unsure
            if lacking and "shared" in seen.properties.get("observed", ""):
                yield f"{name} lacks {lacking}"


@pytest.mark.parametrize("step", [ONE_IN, pytest.param(1, marks=pytest.mark.slow)])
def test_each_allocation_may_fail(run, step):
    whole, plain = run(LIST_ALLOCATIONS="1")
    allocations = sorted(set(re.findall(r"^allocation (\S+)$", plain.stderr, re.MULTILINE)))[::step]
    found, refused = [], 0
    for allocation in allocations:
        out, process = run(FAIL_ALLOCATION=allocation)
        refused += "refused\n" in process.stderr
        found += [f"{allocation}: {problem}" for problem in problems(whole, plain, out, process)]
    print(f"\n{refused} of {len(allocations)} allocations were refused")
    assert found == [] and refused > len(allocations) / 2
