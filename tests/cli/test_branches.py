"""Branches as a criterion, and plans for faults."""

import json

import pytest
from products import coppice, coppice_json
from recordings import Jvm, frame, write_recording

BRANCHES_UNKNOWN = 1 << 19
ELSE = f"{frame('f')};line 10 to 12 (branch 2)"


def with_branches(directory, **properties):
    return Jvm(directory, version=2, observed="branches", **properties)


def record(directory, last_way=2, **properties):
    with with_branches(directory, **properties) as jvm:
        jvm.test("p.T#then", 1, ["f"], branches=[("f", 0), ("f", 1)])
        jvm.test("p.T#otherwise", 2, ["f"], branches=[("f", 0), ("f", last_way)])
        jvm.test("p.T#straight", 4, ["g;h"], branches=[("p.T.helper", 1, 1)])
        jvm.test("p.T#direct", 8, ["h"], branches=[("p.T.helper", 2, 1)])
        jvm.test("p.T#slow", 100, ["h"])
    return directory


def names(result):
    return [name.partition("#")[2] for name in result["tests"]]


@pytest.mark.parametrize(
    ("criterion", "kept", "requirements"),
    [
        ("path", "then straight direct", 3),
        ("branch", "then otherwise straight", 5),
        ("path+branch", "then otherwise straight direct", 8),
        ("method+edge", "then straight direct", 7),
    ],
)
def test_what_each_criterion_keeps(tmp_path, criterion, kept, requirements):
    result = coppice_json("reduce", record(tmp_path), "--criterion", criterion)
    assert (names(result), result["requirements"]) == (kept.split(), requirements)
    assert sorted(result["criterion"].split("+")) == sorted(criterion.split("+"))


def test_the_default_says_what_it_leaves_uncovered(tmp_path):
    recording = record(tmp_path)
    said = "This leaves 1 of 5 branches uncovered; "
    said += "--for faults would cover all and add second tests, in about 20.8 ms."
    assert said in coppice("reduce", recording).stdout
    assert coppice_json("reduce", recording)["branches_uncovered"] == 1


@pytest.mark.parametrize("command", ["reduce", "prioritize", "show", "diff"])
def test_a_recording_without_branches_is_refused_when_they_are_asked_for(tmp_path, command):
    old = write_recording(tmp_path / "old", {"p.T#then": (1, ["f"])})
    operands = [old, record(tmp_path / "new")] if command == "diff" else [old]
    assert (
        f"{old} has no branches" in coppice(command, *operands, "--criterion", "path+branch", status=2).stderr
    )


@pytest.mark.parametrize("criterion", ["path+", "+", "path+line", "path branch"])
def test_a_bad_criterion(tmp_path, criterion):
    assert (
        "join them with +" in coppice("reduce", record(tmp_path), "--criterion", criterion, status=2).stderr
    )


def test_a_test_whose_branches_are_unknown_is_kept_under_that_criterion_alone(tmp_path):
    with with_branches(tmp_path) as jvm:
        jvm.test("p.T#known", 1, ["f"], branches=[("f", 1)])
        jvm.test("p.T#unknown", 2, ["f"], flags=BRANCHES_UNKNOWN)
    assert names(coppice_json("reduce", tmp_path)) == ["known"]
    assert coppice_json("reduce", tmp_path, "--criterion", "branch")["always_kept"] == {
        "incomplete": ["p.T#unknown"]
    }


def test_an_older_run_without_branches_hides_none(tmp_path):
    old = write_recording(tmp_path / "old", {"p.T#otherwise": (2, ["f"])})
    result = coppice_json("reduce", old, record(tmp_path / "new"), "--criterion", "branch")
    assert (result["requirements"], result["always_kept"]) == (5, {})


def test_show_export_and_explain_name_a_branch(tmp_path):
    recording, plan = record(tmp_path / "r"), tmp_path / "p.plan"
    assert coppice_json("show", recording)["reached"]["branch"] == 5
    shown = coppice("show", recording, "--test", "otherwise", "--criterion", "branch").stdout
    assert shown.endswith(f"Branches\n  {frame('f')}\n    entry\n    line 10 to 12 (branch 2)\n")
    export = ["export", recording, "--criterion", "path+branch", "--format"]
    paths = json.loads(coppice(*export, "jsonl").stdout.splitlines()[1])["paths"]
    assert paths == [[frame("f")], [frame("f"), "entry"], ELSE.split(";")]
    assert f"{ELSE} 1" in coppice(*export, "folded").stdout.splitlines()
    coppice("reduce", recording, "--criterion", "branch", "-o", plan)
    assert coppice_json("explain", plan, "otherwise", recording)["unique"] == [ELSE]


def test_diff_finds_a_lost_branch_and_a_plan_that_misses_a_new_one(tmp_path):
    both, one = record(tmp_path / "both"), record(tmp_path / "one", last_way=1, code=2)
    assert coppice_json("diff", both, one, "--fail-on", "paths")["paths_lost"] == 0
    result = coppice_json("diff", both, one, "--criterion", "branch", "--fail-on", "paths", status=1)
    assert result["requirements"]["lost"] == [ELSE]
    coppice("reduce", one, "--criterion", "branch", "-o", tmp_path / "p.plan")
    [needed] = coppice_json("diff", both, "--plan", tmp_path / "p.plan")["plan"]["needed"]
    assert (needed["name"], needed["example"]) == ("p.T#otherwise", ELSE)


def test_for_faults_covers_paths_and_branches_and_adds_a_twentieth(tmp_path):
    with with_branches(record(tmp_path), run=tmp_path.name) as jvm:
        jvm.test("p.T#second", 5, ["g;h"])
        jvm.test("p.T#third", 6, ["g;h"])
    result = coppice_json("reduce", tmp_path, "--for", "faults")
    assert names(result) == ["then", "otherwise", "straight", "direct", "second"]
    assert (result["for"], result["criterion"], result["optimal"]) == ("faults", "path+branch", False)


def test_for_faults_prefers_a_second_test_to_a_tenth(tmp_path):
    rows = [f"a{i},1,a" for i in range(10)] + ["b0,1,b", "b1,2,b"]
    (tmp_path / "m.csv").write_text("test,cost,requirements\n" + "\n".join(rows))
    arguments = [tmp_path / "m.csv", "--for", "faults"]
    assert coppice_json("reduce", *arguments, "--budget", "5ms")["tests"] == ["a0", "a1", "b0", "b1"]
    assert coppice_json("prioritize", *arguments)["tests"][:5] == ["a0", "b0", "a1", "b1", "a2"]


def test_for_faults_makes_do_with_calls_and_says_so(tmp_path):
    result = coppice("reduce", write_recording(tmp_path, {"p.T#a": (1, ["f"])}), "--for", "faults", "--json")
    assert "has no branches, so only calls count" in result.stderr
    assert json.loads(result.stdout)["criterion"] == "path"


@pytest.mark.parametrize("other", [("--algorithm", "grd"), ("--minimize", "size")])
def test_for_faults_refuses_other_aims(tmp_path, other):
    assert "cannot go with" in coppice("reduce", record(tmp_path), "--for", "faults", *other, status=2).stderr
