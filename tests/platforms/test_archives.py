"""Each archive of `make dist`, on a system that has nothing but the C library that it is for."""

import json
import os
import random
import shlex
import subprocess
import sys
import tarfile
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

import pytest
import toolchains
from expectations import by_short_name, stated_in
from jvm import DEFAULT_JDK, JUNIT5, QUICK_START, Program, agent_flag, console, join, recorded_tests
from products import AGENT, ROOT, coppice
from suites import SUITES, outcomes

pytestmark = pytest.mark.cross
CROSS = ROOT / "build/cross"
DEBIAN_ARM = CROSS / "debian/aarch64-runtime"
PROGRAMS = ROOT / "tests/agent/programs"
PLATFORMS = ["linux-x86_64", "linux-x86_64-musl", "linux-aarch64", "linux-aarch64-musl"]
SEARCHES = [
    "reduce",
    "reduce --budget 7%",
    "reduce --for faults --budget 25%",
    "reduce --algorithm 2opt",
    "reduce --algorithm hgs",
    "prioritize",
    "prioritize --for faults",
    "prioritize --algorithm random --seed 3",
]


@dataclass
class System:
    platform: str
    tree: Path
    entry: list  # what goes before a command to run it there

    @property
    def engine(self):
        return self.tree / "bin/coppice"

    @property
    def agent(self):
        return self.tree / "lib/coppice/libcoppice.so"

    def run(self, *command, **options):
        return subprocess.run([*self.entry, *command], capture_output=True, text=True, timeout=900, **options)


def entry_to(platform, scratch):
    if platform == "linux-aarch64-musl":
        return ["qemu-aarch64", "-L", DEBIAN_ARM]
    if platform == "linux-aarch64":
        return ["qemu-aarch64", "-L", toolchains.old_glibc("aarch64")]
    if "musl" in platform:
        root, parts = Path("/"), ["lib/ld-musl-x86_64.so.1"]
    else:
        root, parts = toolchains.old_glibc("x86_64"), ["lib64", "usr/lib64/gconv"]
    entry = ["bwrap", "--tmpfs", "/tmp", "--bind", scratch, scratch]
    for part in parts:
        entry += ["--ro-bind", root / part, f"/{part}"]
    for path in (ROOT, Path.home() / ".m2", "/proc", "/sys"):
        entry += ["--ro-bind", path, path]
    return [*entry, "--dev-bind", "/dev", "/dev"]


@pytest.fixture(scope="module")
def system_for(tmp_path_factory):
    @cache
    def unpack(platform):
        subprocess.run(["make", "-s", "-C", ROOT, "dist", f"PLATFORMS={platform}"], check=True)
        name = f"coppice-{coppice('--version').stdout.split()[1]}-{platform}"
        directory = tmp_path_factory.mktemp(platform)
        with tarfile.open(ROOT / f"build/dist/{name}.tar.gz") as archive:
            archive.extractall(directory)
        return System(platform, directory / name, entry_to(platform, tmp_path_factory.getbasetemp()))

    return unpack


@pytest.fixture(scope="module")
def core(tmp_path_factory):
    return Program.build(PROGRAMS / "core", tmp_path_factory.mktemp("core"), JUNIT5)


CORE_TESTS = console(
    *(f"--select-package={name}" for name in ("jupiter", "four", "three")),
    "--exclude-classname=.*(Launched|Everything)",
)


def stated_in_core():
    files = [
        file for name in ("jupiter", "four", "three") for file in PROGRAMS.glob(f"core/test/{name}/*.java")
    ]
    return stated_in(*(file for file in files if file.stem not in ("HeirTest", "Everything")))


@pytest.fixture(scope="module")
def inputs(tmp_path_factory):
    """A recording, and a matrix with many ties that is too hard to solve exactly. Its costs are finer than
    a nanosecond."""
    directory = tmp_path_factory.mktemp("inputs")
    suite = replace(SUITES["math"], classes=r".*\.math3\.(complex|fraction)\.\w+")
    assert suite.run([agent_flag(out=directory / "recording")]).returncode == 0
    chance = random.Random(1)
    rows = ["test,cost,requirements"]
    for test in range(300):
        cost = chance.choice(["0.1", "0.3", "2.0000005", f"{chance.lognormvariate(0, 1):.7f}"])
        words = " ".join(f"r{number}" for number in chance.sample(range(200), chance.randint(3, 9)))
        rows.append(f"C{test // 6}#t{test},{cost},{words}")
    (directory / "matrix.csv").write_text("\n".join(rows), encoding="utf-16")
    return [directory / "recording", directory / "matrix.csv"]


@cache
def plan_here(*arguments):
    return coppice(*arguments).stdout


@pytest.mark.parametrize("search", SEARCHES)
@pytest.mark.parametrize("platform", PLATFORMS)
def test_plans_are_the_same(system_for, inputs, platform, search):
    system = system_for(platform)
    for source in inputs:
        arguments = [*search.split(), source, "-o", "-"]
        there = system.run(system.engine, *arguments)
        assert "\nrun " in there.stdout and there.stdout == plan_here(*arguments), there.stderr


def test_recording_under_glibc_2_28(system_for, core, tmp_path):
    system = system_for("linux-x86_64")
    assert "version 2.28" in system.run("/lib64/libc.so.6").stdout
    java = [toolchains.portable_jdk(11) / "lib/jvm/bin/java", *QUICK_START]
    java += ["-cp", join(core.test_classes, core.classes, core.libraries), *CORE_TESTS]
    run = system.run(system.engine, "record", "-o", tmp_path / "out", "--", *java, cwd=core.root)
    assert outcomes(run.stdout) == outcomes(core.run(*CORE_TESTS).stdout), run.stderr
    assert by_short_name(recorded_tests(tmp_path / "out")) == stated_in_core()


@pytest.fixture(scope="module")
def arm_jdk(tmp_path_factory):
    home = tmp_path_factory.mktemp("jdk")
    java = ["qemu-aarch64", "-L", DEBIAN_ARM, DEBIAN_ARM / "usr/lib/jvm/default-java/bin/java"]
    (home / "bin").mkdir()
    (home / "bin/java").write_text(f'#!/bin/sh\nexec {shlex.join(map(str, java))} "$@"\n')
    (home / "bin/java").chmod(0o755)
    return home


def test_recording_on_arm64(system_for, core, arm_jdk, tmp_path):
    system = system_for("linux-aarch64")
    run = core.run(*CORE_TESTS, flags=[agent_flag(system.agent, out=tmp_path / "arm")], jdk=arm_jdk)
    here = core.run(*CORE_TESTS, flags=[agent_flag(out=tmp_path / "x86")])
    assert (run.stderr, outcomes(run.stdout)) == ("", outcomes(here.stdout))
    assert by_short_name(recorded_tests(tmp_path / "arm")) == stated_in_core()
    reached = [
        json.loads(coppice("show", tmp_path / name, "--json").stdout)["reached"] for name in ("arm", "x86")
    ]
    assert reached[0] == reached[1] and reached[0]["branch"] > 0


def zig(tool, target, *arguments):
    caches = dict.fromkeys(["ZIG_GLOBAL_CACHE_DIR", "ZIG_LOCAL_CACHE_DIR"], str(CROSS / "zig-cache"))
    headers = [f"-I{DEFAULT_JDK}/include", f"-I{DEFAULT_JDK}/include/linux", "-fno-sanitize=undefined"]
    subprocess.run(
        [CROSS / "zig/zig", tool, "-target", target, *headers, *arguments],
        check=True,
        env=os.environ | caches,
    )


@pytest.mark.parametrize("processor", ["x86_64", "aarch64"])
def test_the_agent_starts_under_musl(system_for, processor, tmp_path):
    system = system_for(f"linux-{processor}-musl")
    zig(
        "cc",
        f"{processor}-linux-musl",
        "-dynamic",
        Path(__file__).with_name("load_agent.c"),
        "-o",
        tmp_path / "load",
    )
    run = system.run(tmp_path / "load", system.agent)
    assert (run.stdout, run.stderr) == ("", "coppice: this JVM has no JVMTI 1.2\n")


def test_the_commands_under_musl(system_for):
    """With this machine's agent, since its JDK needs glibc."""
    engine = {"ENGINE_UNDER_TEST": str(system_for("linux-x86_64-musl").engine), "COPPICE_AGENT": str(AGENT)}
    command = [
        sys.executable,
        "-m",
        "pytest",
        "-q",
        "-m",
        "not slow",
        "--ignore=tests/cli/test_report.py",
        "tests/cli",
    ]
    assert subprocess.run(command, cwd=ROOT, env=os.environ | engine).returncode == 0
