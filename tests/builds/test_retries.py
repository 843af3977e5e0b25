"""Whatever part of a plan ran a flaky test runs its retry too: Surefire's rerun, and Gradle's test-retry."""

import os
import re
import shutil
from collections import Counter

import pytest
from builds import MAVEN, QUICK_MAVEN, find_gradle, write_plan
from products import ROOT, coppice

pytestmark = pytest.mark.slow

# The ordered class is in the first tier only for the sake of a test that does not fail.
TIERS = "run RowsTest#steady\nskip RowsTest#flaky\nskip OrderedTest#flaky\n"
# Each class is split, and its flaky test is not in the shard of its first line.
SHARDS = """
run RowsTest#steady
run RowsTest#flaky
run OrderedTest#steady
run OrderedTest#flaky
"""


@pytest.fixture(params=["maven", "gradle"])
def attempts(request, tmp_path):
    project = shutil.copytree(ROOT / "tests/builds/retries", tmp_path / "retries")
    command, environment = [*MAVEN, "test"], QUICK_MAVEN
    if request.param == "gradle":
        command = [find_gradle(), "--console=plain", "--no-daemon", "test"]
        environment = os.environ | {"GRADLE_USER_HOME": str(ROOT / "build/gradle-home")}

    def run(entries, *options):
        plan = write_plan(tmp_path / "plan", entries)
        result = coppice("run", plan, *options, "--", *command, cwd=project, env=environment)
        return Counter(re.findall(r"started (\w+#flaky)", result.stdout))

    return run


def test_tiers(attempts):
    assert attempts(TIERS) == {"OrderedTest#flaky": 2}
    assert attempts(TIERS, "--rest") == {"RowsTest#flaky": 2}


def test_shards(attempts):
    shards = attempts(SHARDS, "--shard", "1/2") + attempts(SHARDS, "--shard", "2/2")
    assert shards == {"OrderedTest#flaky": 2, "RowsTest#flaky": 2}
