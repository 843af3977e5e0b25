"""Each kind of change selects exactly the tests that could notice it. The cases are in tests/data/select."""

import re
import shutil
from dataclasses import dataclass
from xml.etree import ElementTree

import pytest
from jvm import JUNIT5, Program, agent_flag, console
from products import ROOT, coppice_json

IMPORTS = "import java.lang.annotation.*; import java.util.*; import java.util.function.*;"
TEST_IMPORTS = """import java.util.concurrent.*; import org.junit.jupiter.api.*;
    import org.junit.jupiter.params.*; import org.junit.jupiter.params.provider.*;
    import static org.junit.jupiter.api.Assertions.*; import static common.Common.touch;"""
# A test that reaches no production code always runs, which would hide what a rule selects.
COMMON = "package common; public class Common { public static void touch() {} }"


@dataclass
class Case:
    topic: str
    name: str
    reason: str
    main: list[str]
    test: list[str]

    def selected(self):
        classes, names = {}, set()
        for line in self.test:
            depth = (len(line[1:]) - len(line[1:].lstrip())) // 4
            if declared := re.search(r"\bclass (\w+)", line):
                classes[depth] = declared[1]
            if line.startswith((">", "*")):
                owner = "$".join(classes[level] for level in range(depth))
                names.add(f"{self.name}.{owner}#" + re.search(r"void (\w+)", line)[1])
        return names


def read_cases():
    for file in sorted((ROOT / "tests/data/select").glob("*.cases")):
        for block in re.split(r"^== ", file.read_text(), flags=re.M)[1:]:
            heading, _, body = block.partition("\n")
            name, _, reason = heading.partition(":")
            main, test = body.split("-- tests\n")
            yield Case(file.stem, name, reason.strip(), main.splitlines(), test.splitlines())


CASES = list(read_cases())
# The cases of these topics hold whatever was recorded. Any other topic is the name of a rule.
GENERAL = {"methods", "declarations", "state"}
RUNS = [(case, "paths") for case in CASES if case.topic in GENERAL | {"guess"}]
RUNS += [(case, "all") for case in CASES if case.topic != "guess"]


def build(root, left_out):
    files = {root / "main/common/Common.java": COMMON}
    for case in CASES:
        for part, lines, imports in (("main", case.main, ""), ("test", case.test, TEST_IMPORTS)):
            kept = [line[1:] for line in lines if not line.startswith(left_out)]
            header = f"package {case.name}; {IMPORTS} {imports}"
            files[root / part / case.name / f"{part}.java"] = "\n".join([header, *kept])
    for file, text in files.items():
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(text)
    return Program.build(
        root, root, JUNIT5, release=17, flags=["-g", "-nowarn", "-Xlint:-auxiliaryclass,-overrides"]
    )


@pytest.fixture(scope="module")
def before(tmp_path_factory):
    program = build(tmp_path_factory.mktemp("before"), ("+", "*"))
    for mode in ("paths", "all"):
        flags = [agent_flag(out=program.root / mode, record=mode)]
        result = program.run(*console("--scan-classpath", program.test_classes), flags=flags)
        assert result.returncode == 0, result.stdout + result.stderr
    return program


@pytest.fixture(scope="module")
def after(tmp_path_factory):
    return build(tmp_path_factory.mktemp("after"), ("-",))


def select_with_change(before, after, package, mode, checkout):
    for part in ("target/classes", "target/test-classes"):
        shutil.copytree(before.root / part, checkout / part)
        shutil.rmtree(checkout / part / package, ignore_errors=True)
        if (after.root / part / package).exists():
            shutil.copytree(after.root / part / package, checkout / part / package)
    return coppice_json("select", before.root / mode, cwd=checkout)


@pytest.mark.parametrize(("case", "mode"), RUNS, ids=lambda value: getattr(value, "name", value))
def test_a_change_selects_the_tests_that_could_notice(case, mode, before, after, tmp_path):
    result = select_with_change(before, after, case.name, mode, tmp_path)
    if case.reason.startswith("everything: "):
        assert case.reason.removeprefix("everything: ") in result["everything"]
        assert len(result["tests"]) == result["total_tests"]
        return
    assert result["everything"] is None
    assert set(result["tests"]) == case.selected(), result["reasons"]
    if case.topic not in GENERAL and case.selected():
        assert case.topic in result["rules"].values(), result["rules"]
    if case.reason:
        assert any(case.reason in reason for reason in result["reasons"].values()), result["reasons"]
    else:
        assert result["changes"] == []


def test_a_writer_runs_before_its_reader(before, after, tmp_path):
    result = select_with_change(before, after, "polluted", "all", tmp_path)
    assert result["tests"] == ["polluted.GreeterTest#a", "polluted.GreeterTest#b"]


def test_the_cases_mark_every_test_that_fails_after_its_change(after):
    after.run(*console("--scan-classpath", after.test_classes, "--reports-dir", after.root / "reports"))
    report = ElementTree.parse(after.root / "reports/TEST-junit-jupiter.xml")
    failed = {
        f"{test.get('classname')}#{test.get('name').partition('(')[0]}"
        for test in report.iter("testcase")
        if test.find("failure") is not None or test.find("error") is not None
    }
    assert len(failed) > len(CASES)
    assert failed <= set().union(*(case.selected() for case in CASES))
