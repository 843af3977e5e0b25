"""`coppice run` around plain commands: its comparison, its exit status, tiers and shards."""

import json

import pytest
from builds import FIRST_TIER, SECOND_TIER, started, write_plan
from jvm import recorded_tests
from products import coppice


def run(plan, *arguments, command, **options):
    result = coppice("run", plan, *arguments, "--json", "--", *command, cwd=plan.parent, **options)
    report = json.loads(result.stdout)
    assert report["tests"] == started(result.stderr)
    return report, result.stderr


def test_it_compares_what_ran_with_the_plan(lending, tmp_path):
    entries = """
        run lending.DeskTest#lendsOnce
        run lending.RoundTripTest#leaves
        run lending.DeskTest#lendsNothingElse
        run lending.RoundTripTest#arrives
        run lending.DeskTest#deleted
        skip lending.DeskTest#lendsWhatItHas
        skip lending.FineTableTest#charges
        skip lending.FineTableTest#waives
        skip lending.OldFinesTest#testCap
        skip lending.OldFinesTest#testRate
        # setup: 100 lending.DeskTest
        # setup: 50 lending.OldFinesTest
        # ms: 20 lending.DeskTest#lendsOnce
        # ms: 3 lending.DeskTest#lendsNothingElse
        # ms: 4000 lending.OldFinesTest#testCap
    """
    report, text = run(write_plan(tmp_path / "plan", entries), command=lending)
    assert (report["planned"], report["total_tests"], len(report["tests"])) == (5, 10, 5)
    assert (report["predicted_ms"], report["total_cost_ms"]) == (123, 4173) and report["cost_ms"] > 0
    assert report["unknown"] == ["lending.OldFinesTest#testGrace"]
    assert report["missing"] == ["lending.DeskTest#deleted"]
    assert report["misordered"] == ["lending.RoundTripTest#arrives"] and report["regrouped"]
    assert "predicted 123 ms" in text and "1 test started out of the plan's order" in text
    assert not (tmp_path / ".coppice").exists()


def test_the_rest_is_the_other_tier(lending, tmp_path):
    plan = write_plan(tmp_path / "plan")
    first, _ = run(plan, command=lending)
    assert first["tests"] == FIRST_TIER["lending"] and first["unwanted"] == ["lending.RoundTripTest#arrives"]
    assert first["predicted_ms"] is None and first["misordered"] == []
    assert run(plan, "--rest", command=lending)[0]["tests"] == SECOND_TIER["lending"]


def test_shards_recordings_add_up_to_the_serial_one(lending, tmp_path):
    coppice("record", "-o", "serial", "--", *lending, cwd=tmp_path)
    coppice("prioritize", "serial", "-o", "all.plan", cwd=tmp_path)
    plan = tmp_path / "all.plan"
    forgotten = ("OldFinesTest", "lendsOnce")
    plan.write_text(
        "".join(x for x in plan.read_text().splitlines(True) if not any(f in x for f in forgotten))
    )
    shards = [
        run(plan, "--shard", f"{k}/2", "--record", f"shard-{k}", command=lending)[0]["tests"] for k in (1, 2)
    ]
    serial = recorded_tests(tmp_path / "serial")
    assert all(shards) and sorted(shards[0] + shards[1]) == sorted(serial)
    run(plan, "--rest", "--record", "empty", command=["true"])
    merged = recorded_tests(tmp_path / "shard-1", tmp_path / "shard-2", tmp_path / "empty")
    assert {n: sorted(t["paths"]) for n, t in merged.items()} == {
        n: sorted(t["paths"]) for n, t in serial.items()
    }


def test_an_empty_run_passes_only_if_the_plan_asked_for_it(lending, tmp_path):
    skips = "".join(f"skip {test}\n" for test in FIRST_TIER["lending"] + SECOND_TIER["lending"])
    assert "as planned" in run(write_plan(tmp_path / "empty", skips), command=lending)[1]
    other = write_plan(tmp_path / "other", skips + "run other.Test#a\n")
    assert "no test ran, though 1 planned" in run(other, command=lending, status=1)[1]
    assert "this shard is empty" in run(other, "--shard", "2/2", command=["true"])[1]
    run(other, "--shard", "2/2", command=["sh", "-c", "exit 3"], status=3)


def test_a_plan_may_be_a_pipe(lending, tmp_path):
    text = write_plan(tmp_path / "plan").read_text()
    result = coppice("run", "/dev/stdin", "--", *lending, input=text, cwd=tmp_path)
    assert started(result.stdout) == FIRST_TIER["lending"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["absent.plan"], "absent.plan"),
        (["bad.plan"], "bad.plan:2"),
        (["good.plan", "--shard", "0/2"], "--shard needs K/N"),
        (["good.plan", "--shard", "3/2"], "--shard needs K/N"),
        (["good.plan", "--agent", "rest=on"], "cannot set 'rest'"),
        (["good.plan", "--record", "."], "not empty"),
    ],
)
def test_bad_input_stops_it_before_the_command(tmp_path, arguments, message):
    write_plan(tmp_path / "good.plan")
    write_plan(tmp_path / "bad.plan", "walk a.B#c\n")
    result = coppice("run", *arguments, "--", "echo", "ran", status=2, cwd=tmp_path)
    assert result.stdout == "" and message in result.stderr


def test_a_test_that_inherits_a_first_use_is_named(edge, tmp_path):
    classpath = f"{edge.test_classes}:{edge.classes}:{edge.libraries}"
    command = ["java", "-cp", classpath, "org.junit.runner.JUnitCore", "edge.FirstUse"]
    plan = write_plan(
        tmp_path / "plan", "skip edge.FirstUse#a\nrun edge.FirstUse#b\n# ms: 1 edge.FirstUse#b\n"
    )
    text = coppice("run", plan, "--", *command, cwd=tmp_path).stderr
    assert "edge.FirstUse#b took" in text and "longer than predicted" in text


def test_a_command_that_asks_only_for_skipped_tests_is_told_so(lending, tmp_path):
    plan = write_plan(
        tmp_path / "plan",
        "run other.Test#a\n"
        + "".join(
            f"skip lending.DeskTest#{m}\n" for m in ("lendsOnce", "lendsNothingElse", "lendsWhatItHas")
        ),
    )
    _, text = run(plan, command=[*lending[:-4], "lending.DeskTest"], status=1)
    assert "the plan left out every test that the command came to, such as lending.DeskTest#" in text
    assert "container" not in text
