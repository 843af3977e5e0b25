"""How files combine into one recording, seen through show and export."""

import csv
import json
import shutil

import pytest
from products import coppice, coppice_json
from recordings import CLASS, FAILED, OUTSIDE, SKIPPED, UNKNOWN_THREAD, Jvm, frame, number, write_recording


def exported(*arguments, **options):
    lines = coppice("export", *arguments, "--format", "jsonl", **options).stdout.splitlines()
    return {test["name"]: test for test in map(json.loads, lines)}


def paths(*short):
    return [[frame(name) for name in path.split(";")] for path in short]


def test_rows_are_one_tree_and_their_times_add_up(tmp_path):
    with Jvm(tmp_path) as jvm:
        jvm.test("T#t", 1, ["a"], row=1)
        jvm.test("T#t", 2, ["a;b", "c"], row=2)
        jvm.test("T#t", 0, row=3, outcome=SKIPPED)
    assert exported(tmp_path)["T#t"] == {
        "name": "T#t",
        "cost_ms": 3,
        "outcome": "passed",
        "complete": True,
        "flaky": False,
        "keep": None,
        "paths": paths("a;b", "c"),
        "unstable_paths": [],
        "setup_paths": [],
    }


def test_a_retry_in_a_new_jvm_adds_no_time(tmp_path):
    for attempt in {"outcome": FAILED}, {}:
        with Jvm(tmp_path) as jvm, jvm.in_class("T", 100):
            jvm.test("T#t", 1, ["a"], row=1, **attempt)
            jvm.test("T#t", 2, ["a"], row=2)
    test = exported(tmp_path)["T#t"]
    assert (test["cost_ms"], test["outcome"], test["flaky"], test["keep"]) == (3, "passed", True, "flaky")
    assert coppice_json("show", tmp_path)["setup_ms"] == 100


def test_another_row_passing_is_no_retry(tmp_path):
    with Jvm(tmp_path) as jvm:
        jvm.test("T#t", 1, ["a"], row=1, outcome=FAILED)
        jvm.test("T#t", 2, ["a"], row=2)
    test = exported(tmp_path)["T#t"]
    assert (test["cost_ms"], test["outcome"], test["flaky"]) == (3, "failed", False)


def test_shards_add_up_in_order_of_their_first_test(tmp_path):
    with Jvm(tmp_path / "z") as first, Jvm(tmp_path / "a" / "download") as second:
        first.test("A#1", 1, ["f"])
        second.test("B#1", 1, ["g", "f"])
        first.test("A#2", 1, ["g"])
    with Jvm(tmp_path / "a", code=None):
        pass
    assert list(exported(tmp_path)) == ["A#1", "A#2", "B#1"]
    summary = coppice_json("show", tmp_path)
    assert (summary["requirements"], summary["jvms"]) == (2, 2)


@pytest.mark.parametrize("runs", [("same", "same"), ("made up", "also made up")])
def test_one_name_in_two_modules_is_one_test(tmp_path, runs):
    write_recording(tmp_path, {"T#t": (1, ["a"])}, run=runs[0], module="/p/one", code=1)
    write_recording(tmp_path, {"T#t": (2, ["b"])}, run=runs[1], module="/p/two", code=2)
    test = exported(tmp_path)["T#t"]
    assert (test["cost_ms"], test["paths"]) == (3, paths("a", "b"))


def test_a_file_given_twice_counts_once(tmp_path):
    write_recording(tmp_path / "a", {"T#t": (1, ["a"])})
    shutil.copytree(tmp_path / "a", tmp_path / "b")
    assert exported(tmp_path / "a", tmp_path)["T#t"]["cost_ms"] == 1


def test_nights_give_the_median_and_only_what_came_every_time(tmp_path):
    for night, (ms, path) in enumerate([(1, "a;b"), (90, "a"), (2, "a;b")]):
        write_recording(
            tmp_path / str(night),
            {"T#t": (ms, [path, "c"]), "T#a": (50, ["a"]), "T#never": (1, [f"n{night}"])},
        )
    test = exported(tmp_path)["T#t"]
    assert (test["cost_ms"], test["paths"], test["unstable_paths"]) == (2, paths("c"), paths("a", "a;b"))
    assert coppice_json("reduce", tmp_path)["tests"] == ["T#t", "T#a", "T#never"]
    assert coppice_json("reduce", tmp_path, "--criterion", "method")["tests"] == ["T#t", "T#never"]
    assert "    p.App.b()  (not in every run)\n" in coppice("show", tmp_path, "--test", "T#t").stdout


def test_failing_one_night_is_flaky(tmp_path):
    write_recording(tmp_path / "1", {"T#t": (1, ["a"], {"outcome": FAILED})})
    write_recording(tmp_path / "2", {"T#t": (9, ["a"])})
    test = exported(tmp_path)["T#t"]
    assert (test["keep"], test["cost_ms"]) == ("flaky", 9)


def test_times_replace_costs_and_say_nothing_of_paths(tmp_path):
    write_recording(tmp_path / ".coppice/1", {"T#t": (9, ["a"]), "T#untimed": (7, ["a"])})
    times = write_recording(tmp_path / ".coppice/2", {"T#t": (4, []), "T#new": (1, [])}, mode="time")
    tests = exported(cwd=tmp_path)
    assert [(test["cost_ms"], test["paths"], test["keep"]) for test in tests.values()] == [
        (4, paths("a"), None),
        (7, paths("a"), None),
        (1, [], "incomplete"),
    ]
    assert "holds only times" in coppice("reduce", times, status=2).stderr
    assert coppice_json("show", times)["time_only"]


def test_the_default_is_the_newest_full_run(tmp_path):
    partial = write_recording(tmp_path / ".coppice/3", {"T#partial": (1, ["a"])}, plan="fast.plan")
    assert "no recording of a full run" in coppice("show", cwd=tmp_path, status=2).stderr
    write_recording(tmp_path / ".coppice/1", {"T#old": (1, ["a"])})
    write_recording(tmp_path / ".coppice/2", {"T#new": (1, ["a"])})
    (tmp_path / ".coppice/4").mkdir()
    (tmp_path / ".coppice/notes.txt").touch()
    assert list(exported(cwd=tmp_path)) == ["T#new"]
    assert "passing over .coppice/4" in coppice("show", cwd=tmp_path).stderr
    assert "ran under a plan" in coppice("reduce", partial).stderr


@pytest.mark.parametrize("module", ["/project", "/another/checkout"])
def test_different_code_is_never_mixed(tmp_path, module):
    tests = {"T#t": (1, ["a"])}
    old = write_recording(tmp_path / "old", tests)
    for name, code in ("same", 1), ("unknown", None):
        assert (
            exported(old, write_recording(tmp_path / name, tests, module=module, code=code))["T#t"]["cost_ms"]
            == 1
        )
    new = write_recording(tmp_path / "new", tests, module=module, code=2)
    message = coppice("reduce", old, new, status=2).stderr
    assert f"{old}/1.coppice and {new}/1.coppice are recordings of different code" in message


def test_a_killed_jvm_keeps_its_last_test(tmp_path):
    with Jvm(tmp_path, closed=False) as jvm:
        jvm.begin("T", CLASS)
        jvm.test("T#needed", 1, ["a"])
        jvm.test("T#redundant", 2, ["a"])
        jvm.begin("T#halts")
        jvm.data += b"\0\0\0\x20torn"
    (tmp_path / "stillborn.coppice").touch()
    result = coppice("reduce", tmp_path, "--json")
    assert json.loads(result.stdout)["tests"] == ["T#needed", "T#halts"]
    assert (
        "1.coppice stops early (its last record is torn)" in result.stderr
        and "ignoring 1 file" in result.stderr
    )
    test = exported(tmp_path)["T#halts"]
    assert (test["outcome"], test["complete"]) == ("cut_short", False)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda data: b"", "the recording is empty"),
        (lambda data: data[:12], "the recording is empty"),
        (lambda data: b"<html></html>", "not a Coppice recording"),
        (lambda data: data[:11] + b"\3" + data[12:], "recording format 3 is too new"),
        (lambda data: data.replace(b"T#t", b"T#u"), "damaged at byte"),
    ],
)
def test_a_bad_file_gets_one_line(tmp_path, spoil, cause):
    path = write_recording(tmp_path, {"T#t": (1, ["a"])}) / "1.coppice"
    path.write_bytes(spoil(path.read_bytes()))
    message = coppice("show", path, status=2).stderr
    assert message.startswith(f"coppice: {path}: {cause}") and message.count("\n") == 1


@pytest.mark.parametrize(
    ("kind", "fields", "cause"),
    [
        (3, [1, 1, 1, 99], "method 99 is not defined"),
        (3, [7, 0], "node 7 stands where node 1 should"),
        (5, [1, 2, 0, 0, 1, 5, 0, 0], "node 5 is not defined"),
        (5, [8, 2, 0, 0, 0, 0, 0], "scope 8 ends but is not open"),
        (5, [1, 2, 0, 2**62, 0, 0, 0], "the times add up to years"),
    ],
)
def test_records_that_contradict_each_other_are_damage(tmp_path, kind, fields, cause):
    with Jvm(tmp_path) as jvm:
        jvm.begin("T#t")
        jvm.record(kind, b"".join(map(number, fields)))
    assert cause in coppice("show", tmp_path, status=2).stderr


def test_show_says_what_is_missing_and_why(tmp_path):
    with Jvm(tmp_path) as jvm:
        jvm.end(jvm.begin("", OUTSIDE), 5, ["discovery"])
        jvm.initializer("p.Table", 7, ["fill"])
        jvm.gap("p.Huge", "parse()V", "too large")
        jvm.trouble("the disk is full")
        jvm.record(200, b"from a later release")
        jvm.test("T#parallel", 1, ["a;b"], flags=UNKNOWN_THREAD)
        with jvm.in_class("Broken", outcome=FAILED):
            pass
    summary = coppice_json("show", tmp_path)
    assert summary["missing"] == {
        "agent_messages": ["the disk is full"],
        "failed_classes": ["Broken"],
        "not_rewritten": ["p.Huge.parse()V: too large"],
        "unknown_thread": ["T#parallel"],
    }
    assert summary["reached"] == {"path": 1, "context": 2, "edge": 2, "method": 2}
    assert (summary["total_cost_ms"], summary["initializer_ms"]) == (1, 7)
    text = coppice("show", tmp_path).stdout
    assert all(f"\n  {item}\n" in text for items in summary["missing"].values() for item in items)


def test_one_tests_tree(tmp_path):
    with Jvm(tmp_path) as jvm, jvm.in_class("p.T", 5, ["load"]):
        jvm.test("p.T#t", 2, ["z", "f;h", "f;g"], back_edges=[("g", "f")])
    assert coppice("show", tmp_path, "--test", "T#t").stdout.replace("p.App.", "") == (
        "Test       p.T#t\nTime       2.0 ms\nOutcome    passed\n\nCalls\n  f()\n    g()\n    h()\n  z()\n\n"
        "Recursive calls\n  g() -> f()\n\nSet-up of p.T, 5.0 ms\n  load()\n"
    )
    assert coppice_json("show", tmp_path, "--test", "t") == exported(tmp_path)["p.T#t"]
    assert "did you mean 'p.T#t'?" in coppice("show", tmp_path, "--test", "p.T#u", status=2).stderr


def test_folded_stacks_count_tests(tmp_path):
    write_recording(tmp_path, {"T#1": (1, ["b", "a;c"]), "T#2": (1, ["a;c"]), "T#3": (1, ["a"])})
    folded = coppice("export", tmp_path, "--format", "folded").stdout
    assert folded.replace("p.App.", "") == "a() 1\na();c() 2\nb() 1\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_an_exported_matrix_reduces_like_its_recording(tmp_path, encoding):
    with Jvm(tmp_path / "rec") as jvm:
        with jvm.in_class("=A", 3, ["load"]):
            jvm.test('=A#x, "y" 🌳 ', 2.000001, ["f"])
        jvm.test("B#redundant", 1, ["f"])
        jvm.test("B#failed", 1, ["f"], outcome=FAILED)
    result = coppice("export", tmp_path / "rec", "--format", "csv")
    assert "leaves out class set-up time (3.0 ms)" in result.stderr
    assert list(csv.reader(result.stdout.splitlines()))[1:] == [
        ['\'=A#x, "y" 🌳 ', "2.000001", "r1 r2", ""],
        ["B#redundant", "1", "r1", ""],
        ["B#failed", "1", "", "yes"],
    ]
    (tmp_path / "m.csv").write_text(result.stdout, encoding=encoding)
    assert (
        coppice_json("reduce", tmp_path / "m.csv")["tests"]
        == coppice_json("reduce", tmp_path / "rec")["tests"]
    )


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_rows_and_characters_may_span_the_readers_blocks(tmp_path, encoding):
    words = " ".join(f"🌳🌳🌳{i}" for i in range(60_000))
    text = f"test,cost,requirements\na,1,{words}\nb,1,{words}\n"
    (tmp_path / "m.csv").write_text(text, encoding=encoding, newline="\r\n")
    assert coppice_json("show", tmp_path / "m.csv")["requirements"] == 60_000


def test_names_cannot_drive_the_terminal_or_break_json(tmp_path):
    write_recording(tmp_path, {b"T#\x1b[2J\xff": (1, ["a\x1b"])})
    for command in ["show"], ["reduce"], ["prioritize"], ["export", "--format", "folded"]:
        assert "\\x1b" in coppice(*command, tmp_path).stdout
    assert coppice_json("reduce", tmp_path)["tests"] == ["T#\\x1b[2J\\xff"]
