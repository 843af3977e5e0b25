"""The agent beside other agents, in modules, and among virtual threads."""

import shutil
import subprocess
from pathlib import Path

import jars
import pytest
from expectations import by_short_name, stated_in
from jvm import JUNIT4, Program, agent_flag, java, javac, join, recorded_tests
from products import AGENT
from toolchains import installed_jdks

PROGRAMS = Path(__file__).parent / "programs"
JUNIT_CORE = "org.junit.runner.JUnitCore"
MOCKITO = "org.mockito:mockito-core:5.24.0"
JACOCO = "org.jacoco:org.jacoco.agent:0.8.16:runtime"


def jacoco_classes(file):
    """JaCoCo's data without its session block, which holds the time."""
    data = file.read_bytes()
    id_length = int.from_bytes(data[6:8], "big")
    return data[8 + id_length + 16 :]


def test_jacoco_in_either_order(tmp_path):
    # From Java 11 on JaCoCo adds a dynamic constant, and the plain program has no accessors.
    program = Program.build(
        PROGRAMS / "core", tmp_path, "org.junit.platform:junit-platform-console-standalone:1.14.5", release=11
    )
    expected = stated_in(PROGRAMS / "core/test/four/PlainTest.java")

    def run(name, *agents):
        jacoco = f"-javaagent:{jars.resolve(JACOCO)[0]}=destfile={name}.exec,includes=app.*:four.*"
        flags = [jacoco if agent == "jacoco" else agent_flag(out=tmp_path / name) for agent in agents]
        program.run(JUNIT_CORE, "four.PlainTest", flags=flags)
        return jacoco_classes(tmp_path / f"{name}.exec")

    alone = run("alone", "jacoco")
    assert b"app/Calls" in alone
    for name, agents in (("before", ["coppice", "jacoco"]), ("after", ["jacoco", "coppice"])):
        assert run(name, *agents) == alone
        assert by_short_name(recorded_tests(tmp_path / name)) == expected


def test_mockito_inline_mocks_and_spies(tmp_path):
    program = Program.build(PROGRAMS / "mocks", tmp_path, JUNIT4, MOCKITO, release=11)
    flags = [agent_flag(out=tmp_path / "out"), f"-javaagent:{jars.resolve(MOCKITO)[0]}"]
    result = program.run(JUNIT_CORE, "checks.LedgerTest", flags=flags)
    assert "OK (5 tests)" in result.stdout, result.stdout
    assert by_short_name(recorded_tests(tmp_path / "out")) == stated_in(
        *(PROGRAMS / "mocks/test").rglob("*.java")
    )


def test_a_named_module(tmp_path):
    libraries = jars.classpath(JUNIT4)
    classes = javac(PROGRAMS / "modular/main", tmp_path / "target/classes", release=11)
    tests = javac(PROGRAMS / "modular/test", tmp_path / "target/test-classes", join(classes, libraries), 11)
    path = ["--module-path", classes, "--add-modules", "app", "-cp", join(tests, libraries)]
    result = java(agent_flag(out=tmp_path / "out"), *path, JUNIT_CORE, "checks.ModuleTest")
    assert "OK (1 test)" in result.stdout, result.stdout
    assert by_short_name(recorded_tests(tmp_path / "out")) == stated_in(
        *(PROGRAMS / "modular/test").rglob("*.java")
    )


@pytest.mark.skipif(max(installed_jdks(), default=0) < 21, reason="needs JDK 21; the slow tests fetch one")
def test_virtual_threads(tmp_path):
    jdk = installed_jdks()[max(installed_jdks())]
    program = Program.build(PROGRAMS / "virtual", tmp_path, JUNIT4, release=21, jdk=jdk)
    flags = [agent_flag(out=tmp_path / "out", memory="2m"), "-Djdk.virtualThreadScheduler.parallelism=2"]
    assert program.run(JUNIT_CORE, "checks.VirtualTest", flags=flags, jdk=jdk).returncode == 0
    assert by_short_name(recorded_tests(tmp_path / "out")) == stated_in(
        *(PROGRAMS / "virtual/test").rglob("*.java")
    )


@pytest.mark.parametrize("copied", [False, True])
def test_listed_twice(core, tmp_path, copied):
    second = agent_flag(out=tmp_path / "second")
    if copied:
        second = second.replace(str(AGENT), shutil.copy(AGENT, tmp_path))
    result = core.run(JUNIT_CORE, "three.OldTest", flags=[agent_flag(out=tmp_path / "first"), second])
    assert result.stderr == "coppice: the agent is listed twice; the second copy steps aside\n"
    assert by_short_name(recorded_tests(tmp_path / "first")) == stated_in(
        PROGRAMS / "core/test/three/OldTest.java"
    )
    assert not (tmp_path / "second").exists()


def test_it_exports_only_entry_points_and_needs_only_libc():
    symbols = subprocess.check_output(
        ["nm", "-D", "--defined-only", "--format=just-symbols", AGENT], text=True
    )
    assert [name for name in symbols.split() if not name.startswith("Java_java_lang_CoppiceProbe_")] == [
        "Agent_OnLoad"
    ]
    headers = subprocess.check_output(["objdump", "-p", AGENT], text=True).splitlines()
    needed = {line.split()[1].split(".")[0] for line in headers if "NEEDED" in line}
    assert {name for name in needed if not name.startswith("ld-")} - {"libdl", "libpthread"} == {"libc"}
