"""`coppice record` around plain commands."""

import json
import os
import shlex
import shutil
import signal
import subprocess

import pytest
from builds import FIRST_TIER, SECOND_TIER, write_plan
from jvm import recorded_tests
from products import AGENT, ENGINE, coppice, coppice_json

LENDING_TESTS = sorted(FIRST_TIER["lending"] + SECOND_TIER["lending"])


def test_recordings_are_named_in_time_order_and_the_newest_is_the_default(lending, tmp_path):
    first = coppice("record", "--", *lending, cwd=tmp_path)
    assert "started lending.DeskTest#lendsOnce" in first.stdout and "coppice:" not in first.stdout
    assert "recorded 10 tests" in first.stderr and first.stderr.endswith(
        "next: coppice reduce -o fast.plan\n"
    )
    second = json.loads(coppice("record", "--json", "--", *lending[:-1], cwd=tmp_path).stdout)
    older, newer = sorted((tmp_path / ".coppice").glob("[0-9]*"))
    assert sorted(recorded_tests(older)) == LENDING_TESTS
    assert tmp_path / second["recording"] == newer
    assert second["total_tests"] == coppice_json("reduce", cwd=tmp_path)["total_tests"] == 7


def test_a_used_directory_is_refused_before_the_command_runs(tmp_path):
    (tmp_path / "last-night.coppice").write_text("old")
    result = coppice("record", "-o", tmp_path, "--", "echo", "ran", status=2)
    assert result.stdout == "" and f"{tmp_path} is not empty" in result.stderr


def test_nothing_recorded_is_a_failure_and_leaves_nothing(tmp_path):
    (tmp_path / "tmp").mkdir()
    environment = os.environ | {"TMPDIR": str(tmp_path / "tmp")}
    result = coppice("record", "--", "java", "-version", status=1, cwd=tmp_path, env=environment)
    assert "nothing was recorded" in result.stderr and "started no JUnit or TestNG test" in result.stderr
    assert not list(tmp_path.glob(".coppice/[0-9]*")) and not list(tmp_path.glob("tmp/*"))


def test_input_output_and_status_pass_through(tmp_path):
    script = tmp_path / "script without a first line"
    script.write_text("cat; echo trouble >&2; exit 7")
    script.chmod(0o755)
    result = coppice("record", "--", script, status=7, cwd=tmp_path, input="fed\n")
    assert result.stdout == "fed\n" and result.stderr.startswith("trouble\n")
    assert (
        "cannot run no-such-build"
        in coppice("record", "--", "no-such-build", status=127, cwd=tmp_path).stderr
    )


@pytest.mark.parametrize(("trap", "status"), [("trap 'exit 9' TERM", 9), (":", -signal.SIGTERM)])
def test_a_signal_reaches_the_command_and_its_answer_comes_back(tmp_path, trap, status):
    command = [ENGINE, "record", "--", "bash", "-c", f"{trap}; echo ready; read -t 60"]
    with subprocess.Popen(command, cwd=tmp_path, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        assert process.stdout.readline() == b"ready\n"
        process.terminate()
        assert process.wait() == status


def test_a_module_that_ran_without_the_agent_is_named(lending, tmp_path):
    report = '<testsuite><testcase classname="{}" name="a">{}</testcase></testsuite>'
    reports = {
        "stale/target/surefire-reports/TEST-a.StaleTest.xml": report.format("a.StaleTest", ""),
        "seen/target/surefire-reports/TEST-lending.DeskTest.xml": report.format("A display name", ""),
        "idle/target/surefire-reports/TEST-a.OffTest.xml": report.format("a.OffTest", "<skipped/>"),
        "emptied/build/test-results/test/TEST-Run.xml": report.format("Gradle Test Run :emptied:test", ""),
        "apps/lost/target/failsafe-reports/TEST-a.LostIT.xml": report.format("a.LostIT", ""),
        "gone/build/test-results/test/TEST-a.GoneTest.xml": report.format("a.GoneTest", ""),
    }
    for name, text in reports.items():
        (tmp_path / name).parent.mkdir(parents=True)
        (tmp_path / name).write_text(text)
    script = f"{shlex.join(lending)}; touch {shlex.join(list(reports)[1:])}"
    result = coppice("record", "--json", "--", "sh", "-c", script, status=1, cwd=tmp_path)
    assert json.loads(result.stdout)["unseen_modules"] == ["apps/lost", "gone"]
    assert "module 'apps/lost' ran 1 test without the agent" in result.stderr


def test_a_higher_count_in_the_builds_reports_is_explained(lending, tmp_path):
    reports = tmp_path / "target/surefire-reports"
    reports.mkdir(parents=True)
    rows = 12 * '<testcase classname="lending.FineTableTest" name="row"/>'
    (reports / "TEST-lending.FineTableTest.xml").write_text(f"<testsuite>{rows}</testsuite>")
    result = coppice("record", "--", "sh", "-c", f"{shlex.join(lending)}; touch target/*/*", cwd=tmp_path)
    assert "recorded 10 tests" in result.stderr and "reports count 12; here the rows" in result.stderr


def test_awkward_paths_and_the_users_own_options(lending, tmp_path):
    home = tmp_path / "a b,c=d 'e' \"f\" 100% é"
    home.mkdir()
    engine = shutil.copy(ENGINE, home)
    shutil.copy(AGENT, home)
    command = [
        engine,
        "record",
        "--agent",
        "exclude=catalog",
        "--",
        lending[0],
        "-XshowSettings:properties",
        *lending[1:],
    ]
    environment = os.environ | {"JAVA_TOOL_OPTIONS": "-Dmine=kept"}
    result = subprocess.run(
        command, cwd=home, env=environment, capture_output=True, text=True, errors="replace"
    )
    assert result.returncode == 0 and "mine = kept" in result.stderr, result.stderr
    paths = recorded_tests(home / ".coppice")["lending.DeskTest#lendsNothingElse"]["paths"]
    assert sorted(paths) == [["lending.Desk.<init>()"], ["lending.Desk.lend(java.lang.String)"]]

    (home / AGENT.name).unlink()
    result = subprocess.run(command, cwd=home, capture_output=True, text=True)
    assert result.returncode == 2 and "set COPPICE_AGENT" in result.stderr


def test_a_jvm_that_a_test_starts_has_no_agent(edge, tmp_path):
    classpath = f"{edge.test_classes}:{edge.classes}:{edge.libraries}"
    command = ["java", "-cp", classpath, "org.junit.runner.JUnitCore", "edge.Environment"]
    result = coppice("record", "--", *command, cwd=tmp_path, env=os.environ | {"JAVA_TOOL_OPTIONS": "-Xss2m"})
    assert "a child sees [-Xss2m]" in result.stdout


def test_a_recording_under_a_plan_is_no_default(lending, tmp_path):
    write_plan(tmp_path / "fast.plan")
    assert (
        "recorded 8 tests"
        in coppice("record", "--agent", "plan=fast.plan", "--", *lending, cwd=tmp_path).stderr
    )
    coppice("reduce", cwd=tmp_path, status=2)


@pytest.mark.parametrize(
    ("setting", "message"), [("memory", "needs KEY=VALUE"), ("out=x", "cannot set 'out'")]
)
def test_a_bad_agent_setting_is_refused(tmp_path, setting, message):
    result = coppice("record", "--agent", setting, "--", "echo", "ran", status=2, cwd=tmp_path)
    assert message in result.stderr and result.stdout == "" and not (tmp_path / ".coppice").exists()
