"""Programs that are compiled once, without a build tool."""

import jars
import pytest
from builds import LIBRARY
from jvm import JUNIT4, JUNIT6, QUICK_START, Program, javac, join
from products import ROOT

TESTNG = "org.testng:testng:7.12.0"


@pytest.fixture(scope="session")
def library(tmp_path_factory):
    program = Program(tmp_path_factory.mktemp("library"), jars.classpath(JUNIT6, JUNIT4, TESTNG))
    javac(sorted(LIBRARY.glob("*/src/main/**/*.java")), program.classes)
    tests = sorted(LIBRARY.glob("*/src/test/**/*.java"))
    javac(tests, program.test_classes, join(program.classes, program.libraries))
    return program


@pytest.fixture(scope="session")
def edge(tmp_path_factory):
    return Program.build(
        ROOT / "tests/builds/programs", tmp_path_factory.mktemp("edge"), JUNIT6, JUNIT4, TESTNG
    )


@pytest.fixture(scope="session")
def lending(library):
    """A command that runs the library's JUnit 4 and JUnit 3 tests."""
    classes = ["RoundTripTest", "FineTableTest", "DeskTest", "OldFinesTest"]
    classpath = join(library.test_classes, library.classes, jars.classpath(JUNIT4))
    return [
        "java",
        *QUICK_START,
        "-cp",
        classpath,
        "org.junit.runner.JUnitCore",
        *(f"lending.{c}" for c in classes),
    ]
