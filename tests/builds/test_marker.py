"""The tag, category or group coppice-always."""

import re

import pytest
from builds import started, write_plan
from jvm import QUICK_START, console, join
from products import coppice, coppice_json

JUPITER = ["Jupiter#marked", "JupiterClass#marked", "Jupiter#plain"]
JUNIT4 = ["Four#marked", "FourClass#marked", "Three#testMarked", "Four#plain", "Three#testPlain"]
TESTNG = ["Ng#marked", "NgClass#marked", "Ng#plain"]


def platform(classes):
    return console(*(f"--select-class={name}" for name in classes))


def junit4(classes):
    return ["org.junit.runner.JUnitCore", *classes]


def run_testng(classes):
    return ["org.testng.TestNG", "-usedefaultlisteners", "false", "-testclass", ",".join(classes)]


class Suite:
    def __init__(self, edge, runner, tests):
        self.tests = sorted(f"edge.Marked${test}" for test in tests)
        self.marked = [test for test in self.tests if test.lower().endswith("marked")]
        self.plain = [test for test in self.tests if test not in self.marked]
        classpath = join(edge.test_classes, edge.classes, edge.libraries)
        classes = sorted({test.split("#")[0] for test in self.tests})
        self.command = ["--", "java", *QUICK_START, "-Xcheck:jni", "-cp", classpath, *runner(classes)]
        self.root = edge.root

    def starts(self, *arguments, status=0):
        result = coppice(*arguments, *self.command, cwd=self.root, status=status)
        assert "did not run" not in result.stderr and "WARNING" not in result.stdout
        return sorted(started(result.stdout))


@pytest.fixture(params=[(platform, JUPITER + JUNIT4), (junit4, JUNIT4), (run_testng, TESTNG)])
def suite(request, edge):
    return Suite(edge, *request.param)


def skipping(tmp_path, tests):
    return write_plan(tmp_path / "plan", "".join(f"skip {test}\n" for test in tests))


def test_it_runs_in_the_first_tier_of_a_plan_that_skips_it(suite, tmp_path):
    plan = skipping(tmp_path, suite.tests)
    assert suite.starts("run", plan) == suite.marked
    assert suite.starts("run", plan, "--rest") == suite.plain


def test_reduce_and_select_keep_it_and_say_why(suite, tmp_path):
    suite.starts("record", "-o", tmp_path / "recording")
    coppice("reduce", tmp_path / "recording", "-o", tmp_path / "plan")
    runs = re.findall(r"^run (.*)", (tmp_path / "plan").read_text(), re.MULTILINE)
    assert sorted(runs) == suite.marked
    for test in suite.marked:
        assert (
            "marked coppice-always"
            in coppice("explain", tmp_path / "plan", test, tmp_path / "recording").stdout
        )
    selection = coppice_json("select", tmp_path / "recording", cwd=suite.root)
    assert sorted(selection["tests"]) == suite.marked
    assert all("marked coppice-always" in selection["reasons"][test] for test in suite.marked)


@pytest.mark.slow
def test_it_runs_in_one_shard(suite, tmp_path):
    plan = skipping(tmp_path, suite.tests)
    shards = [suite.starts("run", plan, "--shard", f"{k}/3", status=None) for k in (1, 2, 3)]
    assert sorted(sum(shards, [])) == suite.marked


def test_a_rest_that_the_marker_has_emptied_passes(edge, tmp_path):
    suite = Suite(edge, platform, ["JupiterClass#marked"])
    assert suite.starts("run", skipping(tmp_path, suite.tests), "--rest") == []
