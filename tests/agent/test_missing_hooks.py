"""A framework whose insides have been renamed must not turn failures into passes."""

import zipfile

import jars
import pytest
from jvm import JUNIT4, JUNIT6, Program, agent_flag, console, javac, join, recorded_tests

TESTNG = "org.testng:testng:7.12.0"
SOURCE = """
public class Fails {
    @org.junit.jupiter.api.Test @org.junit.Test @org.testng.annotations.Test
    public void fails() { throw new AssertionError(); }
}
"""
PLATFORM = console("--select-class=Fails", "--include-engine=junit-jupiter")
RUN_TESTNG = ["org.testng.TestNG", "-usedefaultlisteners", "false", "-testclass", "Fails"]


@pytest.fixture(scope="module")
def program(tmp_path_factory):
    program = Program(tmp_path_factory.mktemp("renamed"), jars.classpath(JUNIT6, TESTNG))
    (program.root / "Fails.java").write_text(SOURCE)
    javac([program.root / "Fails.java"], program.test_classes, program.libraries)
    return program


def with_name_changed(coordinate, name, patch):
    """A class path on which every mention of `name` has another last letter."""
    other = name[:-1] + "_"
    with zipfile.ZipFile(jars.resolve(coordinate)[0]) as jar, zipfile.ZipFile(patch, "w") as changed:
        for entry in jar.namelist():
            if entry.endswith(".class") and name.encode() in (data := jar.read(entry)):
                changed.writestr(entry.replace(name, other), data.replace(name.encode(), other.encode()))
    return join(patch, jars.classpath(coordinate))


@pytest.mark.parametrize(
    ("coordinate", "name", "command", "cause"),
    [
        (JUNIT6, "ExecutionListenerAdapter", PLATFORM, "reported no outcome"),
        (JUNIT6, "executionFinished", PLATFORM, "has no method executionFinished"),
        (JUNIT4, "fireTestFailure", ["org.junit.runner.JUnitCore", "Fails"], "has no method fireTestFailure"),
        (TESTNG, "invokeMethod", RUN_TESTNG, "has no method invokeMethod"),
        (TESTNG, "invokers/TestInvoker", RUN_TESTNG, "no invoker that the agent knows"),
    ],
)
def test_it_is_loud_and_no_test_is_complete(program, tmp_path, coordinate, name, command, cause):
    libraries = with_name_changed(coordinate, name, tmp_path / "patch.jar")
    result = program.run(*command, flags=[agent_flag(out=tmp_path / "recording")], libraries=libraries)
    assert result.returncode == 1 and "Exception in thread" not in result.stderr
    assert "coppice: cannot follow the test framework" in result.stderr and cause in result.stderr
    if "Invoker" not in name:
        test = recorded_tests(tmp_path / "recording")["Fails#fails"]
        assert not test["complete"] and (coordinate != JUNIT6 or test["outcome"] != "passed")
