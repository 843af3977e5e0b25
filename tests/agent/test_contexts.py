"""The start of a cached Spring context is in no test, and all that use the context need it."""

import re
import shutil
from pathlib import Path

import jars
import pytest
from jvm import JUNIT5, JUNIT6, Program, agent_flag, console, javac, join, recorded_tests
from products import coppice, coppice_json

SOURCES = Path(__file__).parent / "programs/contexts"
START_MS = 300


def slow(*values):
    return pytest.param(values, marks=pytest.mark.slow)


@pytest.fixture(scope="module", params=[(JUNIT5, "6.2.12"), slow(JUNIT5, "5.3.39"), slow(JUNIT6, "7.0.2")])
def program(request, tmp_path_factory):
    junit, version = request.param
    spring = (f"org.springframework:spring-{part}:{version}" for part in ("test", "context"))
    libraries = jars.classpath(junit, "org.testng:testng:7.12.0", *spring)
    program = Program(tmp_path_factory.mktemp("contexts"), libraries)
    javac(SOURCES / "main", program.classes)
    javac(SOURCES / "test", program.test_classes, join(program.classes, libraries), 17)
    return program


def needs(program, tmp_path, command):
    """The contexts of each test, as a plan has them."""
    result = program.run(*command, flags=[agent_flag(out=tmp_path / "recording")])
    assert result.returncode == 0 and "coppice:" not in result.stderr, result.stdout + result.stderr
    tests = recorded_tests(tmp_path / "recording")
    assert all(test["complete"] for test in tests.values())
    coppice("prioritize", tmp_path / "recording", "-o", tmp_path / "plan")
    plan = (tmp_path / "plan").read_text().replace("shop.Users$", "")
    contexts = re.findall(r"# shared: (\S+) (\d+) Spring context of (.*)", plan)
    assert all(float(ms) >= START_MS for ms, _, _ in contexts)
    return {
        test: sorted(name for _, number, name in contexts if number in numbers.split(","))
        for numbers, test in re.findall(r"# needs: (\S+) (.*)", plan)
    }


def names(*classes):
    return [f"shop.Users${name}" for name in classes]


def test_jupiter(program, tmp_path):
    classes = names("First", "Outer", "Child", "Plain", "Dirty")
    found = needs(program, tmp_path, console(*(f"--select-class={name}" for name in classes)))
    assert found.pop("Plain#a", []) == []
    assert found == {
        "First#a": ["First"],
        "First#b": ["First"],
        "Outer$Inner#a": ["First"],
        "Child#a": ["Child, level 2", "First"],
        "Dirty#a": ["Dirty"],
        "Dirty#b": ["Dirty", "Dirty, start 2"],
        "Dirty#c": ["Dirty", "Dirty, start 2"],
    }
    tests = recorded_tests(tmp_path / "recording")
    assert tests["shop.Users$First#a"]["paths"] == tests["shop.Users$First#b"]["paths"]


def test_select_takes_a_changed_start_to_its_users_alone(program, tmp_path):
    copy = Program(shutil.copytree(program.root, tmp_path / "copy"), program.libraries)
    selectors = (f"--select-class={name}" for name in names("First", "Outer", "Dirty"))
    copy.run(*console(*selectors), flags=[agent_flag(out=tmp_path / "recording")])
    edited = tmp_path / "Cart.java"
    edited.write_text((SOURCES / "main/shop/Cart.java").read_text().replace(str(START_MS), "1"))
    javac([edited], copy.classes)
    selection = coppice_json("select", tmp_path / "recording", cwd=copy.root)
    assert sorted(selection["tests"]) == names("First#a", "First#b", "Outer$Inner#a")
    assert set(selection["rules"].values()) == {"container"}


def test_junit4(program, tmp_path):
    command = ["org.junit.runner.JUnitCore", *names("Four", "FourAgain")]
    assert needs(program, tmp_path, command) == {"Four#a": ["Four"], "FourAgain#a": ["Four"]}


def test_testng(program, tmp_path):
    command = [
        "org.testng.TestNG",
        "-usedefaultlisteners",
        "false",
        "-testclass",
        ",".join(names("Ng", "NgAgain")),
    ]
    assert needs(program, tmp_path, command) == {"Ng#a": ["Ng"], "NgAgain#a": ["Ng"]}
