"""One binary records the same on every JDK, with the same outcomes as a plain run."""

from pathlib import Path

import pytest
from expectations import by_short_name, stated_in
from jvm import JUNIT4, Program, agent_flag, console, jni_warnings, recorded_tests
from suites import SUITES, outcomes
from toolchains import jdk

pytestmark = pytest.mark.slow
PROGRAMS = Path(__file__).parent / "programs"
VERSIONS = [8, 11, 17, 21, 25]


@pytest.mark.parametrize("version", VERSIONS)
def test_the_stated_paths(core, tmp_path, version):
    arguments = console("--select-package=jupiter", "--select-package=four", "--select-package=three")
    arguments.append("--exclude-classname=.*(Launched|Everything)")
    # Java 8 fails its own JNI check whenever a class is not found.
    settings = {"jdk": jdk(version), "warns_by_itself": version == 8}
    plain, run = (
        core.run(*arguments, **settings),
        core.run(*arguments, flags=[agent_flag(out=tmp_path)], **settings),
    )
    assert (run.stderr, outcomes(run.stdout), jni_warnings(run)) == (
        "",
        outcomes(plain.stdout),
        jni_warnings(plain),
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
    assert len(recorded_tests(tmp_path)) > 600


@pytest.mark.parametrize("version", [21, 25])
def test_virtual_threads(tmp_path, version):
    program = Program.build(PROGRAMS / "virtual", tmp_path, JUNIT4, release=21, jdk=jdk(version))
    program.run(
        "org.junit.runner.JUnitCore", "checks.VirtualTest", flags=[agent_flag(out="out")], jdk=jdk(version)
    )
    assert by_short_name(recorded_tests(tmp_path / "out")) == stated_in(
        *(PROGRAMS / "virtual/test").rglob("*.java")
    )
