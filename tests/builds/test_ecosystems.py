"""Frameworks that load the project's classes in loaders of their own, under record, reduce and run."""

import shutil

import pytest
from builds import MAVEN, QUICK_MAVEN, started
from jvm import recorded_tests
from products import ROOT, coppice

pytestmark = pytest.mark.slow


def record_reduce_run(name, tmp_path):
    """Gives the frames of each recorded test, and the tests that the plan leaves out."""
    project = shutil.copytree(ROOT / "tests/builds/projects" / name, tmp_path / name)
    options = {"cwd": project, "env": QUICK_MAVEN}
    recorded = started(coppice("record", "--", *MAVEN, "test", **options).stdout)
    tests = recorded_tests(project / ".coppice")
    assert sorted(tests) == sorted(recorded)
    coppice("reduce", "-o", "fast.plan", cwd=project)
    planned = [line[4:] for line in (project / "fast.plan").read_text().splitlines() if line[:4] == "run "]
    assert sorted(started(coppice("run", "fast.plan", "--", *MAVEN, "test", **options).stdout)) == sorted(
        planned
    )
    frames = {name: {frame for path in test["paths"] for frame in path} for name, test in tests.items()}
    return frames, set(recorded) - set(planned)


def test_quarkus(tmp_path):
    frames, skipped = record_reduce_run("quarkus", tmp_path)
    charge = {"tolls.Tolls.charge(int)", "tolls.Rates.perAxle(boolean)"}
    assert frames["tolls.TollsTest#chargesACar"] == charge
    assert frames["tolls.TollsTest#answersOverHttp"] >= charge | {"tolls.Booth.lorry()"}
    assert frames["tolls.NightTest#refunds"] >= charge | {"tolls.Tolls.refund(int)"}
    assert skipped & {"tolls.TollsTest#chargesACar", "tolls.TollsTest#chargesAVan"}


def test_robolectric(tmp_path):
    frames, skipped = record_reduce_run("robolectric", tmp_path)
    assert frames["notes.TitlesTest#takesTheFirstLine"] == {"notes.Titles.of(java.lang.String)"}
    assert frames["notes.NoteActivityTest#namesAnEmptyNote"] == {
        "notes.NoteActivity.<init>()",
        "notes.NoteActivity.onCreate(android.os.Bundle)",
        "notes.Titles.of(java.lang.String)",
        "notes.Titles.untitled()",
    }
    assert skipped & {"notes.NoteActivityTest#showsOneLine", "notes.NoteActivityTest#showsTheFirstLine"}
