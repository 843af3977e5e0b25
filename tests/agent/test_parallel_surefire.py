import shutil
from pathlib import Path

import pytest
from builds import MAVEN, QUICK_MAVEN
from expectations import by_short_name, stated_in
from jvm import recorded_tests
from products import coppice, coppice_json

PROGRAMS = Path(__file__).parent / "programs"


@pytest.mark.slow
@pytest.mark.parametrize(("surefire", "parallel"), [("2.22.2", "methods"), ("3.5.4", "classesAndMethods")])
def test_each_test_has_only_its_own_paths_and_a_retry_is_flaky(tmp_path, surefire, parallel):
    project = shutil.copytree(PROGRAMS / "surefire", tmp_path / "project")
    shutil.copytree(PROGRAMS / "core/main", project / "src/main/java")
    flags = [f"-Dsurefire.version={surefire}", f"-Dparallel={parallel}", "-DuseUnlimitedThreads=true"]
    flags.append("-Dsurefire.rerunFailingTestsCount=1")
    coppice("record", "-o", tmp_path / "out", "--", *MAVEN, *flags, "test", cwd=project, env=QUICK_MAVEN)
    tests = by_short_name(recorded_tests(tmp_path / "out"))
    assert tests.pop("FlakyTest#passesOnRetry").paths == {"Calls.a()"}
    assert tests == stated_in(project / "src/test/java/checks/PairTest.java")
    assert coppice_json("show", tmp_path / "out")["always_kept"] == {
        "flaky": ["checks.FlakyTest#passesOnRetry"]
    }
