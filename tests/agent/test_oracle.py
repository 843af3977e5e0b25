"""The agent's paths against those that JVMTI's method events give, for every test of real suites.

Both watch one JVM, so a test that is not deterministic is still compared exactly.
"""

import re
import subprocess
from collections import defaultdict
from dataclasses import replace
from functools import cache
from pathlib import Path

import jars
import pytest
from jvm import DEFAULT_JDK, JUNIT4, agent_flag, javac, join, recorded_tests
from suites import SUITES

SOURCES = Path(__file__).parent / "programs/oracle"
PRIMITIVES = dict(Z="boolean", B="byte", C="char", S="short", I="int", J="long", F="float", D="double")


@cache
def frame_of(event):
    owner, name, descriptor = event.split(" ")
    parameters = re.findall(r"(\[*)(?:L([^;]+);|(\w))", descriptor[: descriptor.index(")")])
    types = [(class_name or PRIMITIVES[code]) + "[]" * len(rank) for rank, class_name, code in parameters]
    return f"{owner[1:-1]}.{name}({','.join(types)})".replace("/", ".")


def unnumbered(path):
    """The agent numbers lambda bodies in its own way."""
    return tuple(re.sub(r"(lambda\$.*)\$\d+\(", r"\1(", frame) for frame in path)


def oracle_paths(file):
    nodes = defaultdict(set)
    for line in file.read_text().splitlines():
        test, *events = line.split("\t")
        nodes[test].add(tuple(map(frame_of, events)))
    inner = {
        test: {path[:end] for path in paths for end in range(len(path))} for test, paths in nodes.items()
    }
    return {test: set(map(unnumbered, paths - inner[test])) for test, paths in nodes.items()}


@pytest.mark.parametrize(
    ("name", "classes", "least_tests"),
    [
        ("math", r".*\.(Fraction|FractionFormat|ComplexFormat|PolynomialFunction|Line|Segment)Test", 50),
        pytest.param(
            "jexl", r".*\.(If|ForEach|Exception|Var|Method|Lambda|Range)Test", 80, marks=pytest.mark.slow
        ),
        pytest.param("math", r".*\.math3\.(complex|fraction)\.\w+", 200, marks=pytest.mark.slow),
        pytest.param(
            "collections",
            r".*\.collections4\.(functors|comparators|iterators|queue|bag)\.\w+",
            1000,
            marks=pytest.mark.slow,
        ),
    ],
)
def test_the_oracle_finds_the_same_paths(tmp_path, name, classes, least_tests):
    oracle, headers = (
        tmp_path / "liboracle.so",
        [f"-I{DEFAULT_JDK}/include", f"-I{DEFAULT_JDK}/include/linux"],
    )
    build = ["cc", "-O2", "-shared", "-fPIC", "-D_GNU_SOURCE", *headers, SOURCES / "oracle.c", "-o", oracle]
    subprocess.run(build, check=True)
    runner = javac(SOURCES, tmp_path / "runner", jars.classpath(JUNIT4))

    suite = replace(SUITES[name], classes=classes)
    oracle_flag = f"-agentpath:{oracle}=target/classes:{tmp_path}/events"
    command = suite.command([agent_flag(out=tmp_path / "out", exclude="OracleRunner"), oracle_flag])
    main = command.index("org.junit.runner.JUnitCore")
    command[main - 1 : main + 1] = [join(command[main - 1], runner), "OracleRunner"]
    subprocess.run(command, cwd=suite.directory, check=True, capture_output=True)

    expected = oracle_paths(tmp_path / "events")
    recorded = {
        name: set(map(unnumbered, test["paths"])) for name, test in recorded_tests(tmp_path / "out").items()
    }
    assert len(expected) >= least_tests
    assert {name for name in recorded | expected if recorded.get(name) != expected.get(name, set())} == set()
    print(f"{len(expected)} tests agree on {sum(map(len, expected.values()))} paths")
