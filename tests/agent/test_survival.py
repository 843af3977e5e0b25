"""Whatever happens to the JVM or the disk, the tests' results stand and finished tests stay readable."""

import resource

import pytest
from expectations import by_short_name
from jvm import agent_flag, java, recorded_tests
from products import AGENT, coppice_json

JUNIT_CORE = "org.junit.runner.JUnitCore"


@pytest.mark.parametrize("how", ["KILL", "SEGV", "TERM", "halt", "exit"])
def test_the_jvm_dies_in_a_test(core, tmp_path, how):
    flags = [
        agent_flag(out=tmp_path / "out"),
        f"-Ddie={how}",
        "-XX:+SuppressFatalErrorMessage",
        "-XX:-CreateCoredumpOnCrash",
    ]
    assert core.run(JUNIT_CORE, "dying.DyingTest", flags=flags).returncode != 0
    tests = by_short_name(recorded_tests(tmp_path / "out"))
    assert [
        (test.paths, test.complete) for test in (tests["DyingTest#first"], tests["DyingTest#second"])
    ] == [
        ({"Calls.a()"}, True),
        ({"Calls.b()"}, True),
    ]
    assert not tests["DyingTest#third"].complete
    assert "dying.DyingTest#third" in coppice_json("reduce", tmp_path / "out")["tests"]


def results(run):
    return run.returncode, [line for line in run.stdout.splitlines() if not line.startswith("Time:")]


def test_an_unwritable_directory(core, tmp_path):
    (tmp_path / "file").touch()
    run = core.run(JUNIT_CORE, "three.OldTest", flags=[agent_flag(out=tmp_path / "file/out")])
    assert (
        run.stderr
        == f"coppice: cannot write {tmp_path}/file/out: Not a directory; the tests go on unrecorded\n"
    )
    assert results(run) == results(core.run(JUNIT_CORE, "three.OldTest"))


def test_a_full_disk(core, tmp_path):
    """A limit on file size fails a write halfway, as a full disk does."""
    classes = [JUNIT_CORE, *["four.TableTest"] * 150]
    whole = core.run(*classes, flags=[agent_flag(out=tmp_path / "whole", record="time")])
    limit = next((tmp_path / "whole").iterdir()).stat().st_size // 2
    run = core.run(
        *classes,
        flags=[agent_flag(out=tmp_path / "cut", record="time")],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit)),
    )
    assert run.stderr.endswith("File too large; the tests go on unrecorded\n") and run.stderr.count("\n") == 1
    assert results(run) == results(whole)
    assert list(recorded_tests(tmp_path / "cut")) == ["four.TableTest#rowsAreOneTest"]


def test_a_jvm_without_tests_leaves_nothing(tmp_path):
    assert java(agent_flag(out=tmp_path / "out"), "-version").returncode == 0
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize(
    ("options", "cause"),
    [("", "give out=DIR"), ("=out=a,b", "unknown option 'b'"), ("=out=a,memory=lots", "not 'lots'")],
)
def test_a_malformed_option_stops_the_jvm_with_one_line(options, cause):
    run = java(f"-agentpath:{AGENT}{options}", "-version")
    assert (run.returncode, run.stdout, run.stderr.count("\n")) == (1, "", 1)
    assert run.stderr.startswith("coppice: ") and cause in run.stderr
