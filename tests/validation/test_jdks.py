"""One binary records the same on every JDK, with the same outcomes as a plain run."""

from pathlib import Path

import pytest
from expectations import by_short_name, stated_in
from jvm import JUNIT4, Program, agent_flag, console, recorded_tests
from suites import SUITES, outcomes
from toolchains import jdk

pytestmark = pytest.mark.slow
PROGRAMS = Path(__file__).parent / "programs"
VERSIONS = [8, 11, 17, 21, 25]


@pytest.mark.parametrize("version", VERSIONS)
def test_the_stated_paths(core, tmp_path, version):
    arguments = console("--select-package=jupiter", "--select-package=four", "--select-package=three")
    arguments.append("--exclude-classname=.*(Launched|Everything)")
    run = core.run(*arguments, flags=[agent_flag(out=tmp_path)], jdk=jdk(version))
    assert run.stderr == "" and outcomes(run.stdout) == outcomes(
        core.run(*arguments, jdk=jdk(version)).stdout
    )
    sources = [
        file
        for name in ("jupiter", "four", "three")
        for file in (PROGRAMS / "core/test" / name).glob("*.java")
    ]
    expected = stated_in(*(file for file in sources if file.stem not in ("HeirTest", "Everything")))
    assert by_short_name(recorded_tests(tmp_path)) == expected


@pytest.mark.parametrize("version", VERSIONS)
def test_a_real_suite_has_the_same_outcomes(tmp_path, version):
    suite, java = SUITES["jexl"], str(jdk(version) / "bin/java")
    plain = outcomes(suite.run(java=java).stdout)
    assert plain and outcomes(suite.run([agent_flag(out=tmp_path)], java).stdout) == plain
    assert len(recorded_tests(tmp_path)) > 700


@pytest.mark.parametrize("version", [21, 25])
def test_virtual_threads(tmp_path, version):
    program = Program.build(PROGRAMS / "virtual", tmp_path, JUNIT4, release=21, jdk=jdk(version))
    program.run(
        "org.junit.runner.JUnitCore", "checks.VirtualTest", flags=[agent_flag(out="out")], jdk=jdk(version)
    )
    assert by_short_name(recorded_tests(tmp_path / "out")) == stated_in(
        *(PROGRAMS / "virtual/test").rglob("*.java")
    )
