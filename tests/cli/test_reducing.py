"""reduce and prioritize, from operands to JSON and plans."""

import json
import random
import signal
import subprocess
import time
from pathlib import Path

import pytest
from products import ENGINE, coppice, coppice_json
from recordings import ABORTED, FAILED, MEMORY_CAP, ORDERED, SKIPPED, Jvm, write_recording

PAPER = "t1,4,1 2 3 4\nt2,1,3 4\nt3,1,2\nt4,1,1 5\n"


@pytest.fixture
def matrix(tmp_path):
    def write(rows):
        (tmp_path / "m.csv").write_text("test,cost,requirements\n" + rows)
        return tmp_path / "m.csv"

    return write


@pytest.mark.parametrize(
    ("by", "kept", "rest", "ce"),
    [
        ("coverage", "t1 t4", "t2 t3", 0.400),
        ("cost", "t2 t3 t4", "t1", 0.714),
        ("ratio", "t2 t4 t3", "t1", 0.743),
    ],
)
def test_the_papers_example(matrix, by, kept, rest, ce):
    arguments = [matrix(PAPER), "--algorithm", "grd", "--by", by]
    assert coppice_json("reduce", *arguments)["tests"] == kept.split()
    order = coppice_json("prioritize", *arguments)
    assert order["tests"] == f"{kept} {rest}".split()
    assert round(order["ce"], 3) == round(order["ce_as_run"], 3) == ce


def test_the_figures_of_a_reduction(matrix):
    result = coppice_json("reduce", matrix(PAPER))
    expected = {
        "algorithm": "best",
        "tests": ["t2", "t3", "t4"],
        "total_tests": 4,
        "requirements": 5,
        "cost_ms": 3,
        "total_cost_ms": 7,
        "rffs": 0.25,
        "rfft": pytest.approx(4 / 7),
        "optimal": True,
        "lower_bound": 3,
    }
    assert {key: result[key] for key in expected} == expected
    assert result["solve_seconds"] >= 0 and result["trade_off"][-1] == {"share": 1, "cost_ms": 3}
    smallest = coppice_json("reduce", matrix(PAPER), "--minimize", "size")
    assert (smallest["tests"], smallest["lower_bound"]) == (["t1", "t4"], 2)


def test_dgr_knows_when_it_is_optimal(matrix):
    rows = "t1,1,1 2 3\nt2,1,1 4\nt3,1,2 5\nt4,1,3 6\nt5,1,5\n"
    result = coppice_json("reduce", matrix(rows), "--algorithm", "dgr")
    assert sorted(result["tests"]) == ["t2", "t3", "t4"] and result["optimal"] and result["least_size"]


@pytest.mark.parametrize("rows", ["a,0,x\nb,0,x\n", "a,1,\n", "a,0,\nb,0,\n", "a,1,x\n"])
@pytest.mark.parametrize("command", ["reduce", "prioritize"])
def test_degenerate_suites_have_figures(matrix, command, rows):
    result = coppice_json(command, matrix(rows))
    assert all(
        0 <= result[key] <= 1 for key in (["rffs", "rfft"] if command == "reduce" else ["ce", "ce_as_run"])
    )
    for budget in [], ["--budget", "0%"]:
        assert "nan" not in coppice(command, "m.csv", *budget, cwd=matrix(rows).parent).stdout


def test_best_keeps_classes_together_unless_flat(matrix):
    path = matrix("A#a,1,1 2 3\nA#slow,100,1\nB#b,1,4 5\nB#slow,50,4\n")
    flat, runnable = coppice_json("prioritize", path, "--flat"), coppice_json("prioritize", path)
    assert flat["tests"][:2] == ["A#a", "B#b"] and flat["ce"] > 0.98 > flat["ce_as_run"]
    assert runnable["ce"] == runnable["ce_as_run"] >= flat["ce_as_run"]


@pytest.mark.parametrize("command", ["reduce", "prioritize"])
@pytest.mark.parametrize("algorithm", ["best", "grd", "hgs"])
def test_a_budget_holds(matrix, command, algorithm):
    for budget in "2ms", "30%":
        result = coppice_json(command, matrix(PAPER), "--algorithm", algorithm, "--budget", budget)
        assert (sorted(result["tests"]), result["cost_ms"], result["covered"]) == (["t2", "t4"], 2, 4)


def test_kept_tests_over_the_budget_are_refused(matrix):
    result = coppice("reduce", matrix(PAPER), "--keep", "t1", "--budget", "3ms", status=2)
    assert "always kept take 4.0 ms (57.1%), more than the budget of 3.0 ms" in result.stderr


def test_keep_is_repeatable_and_warns_of_a_miss(matrix):
    result = coppice("reduce", matrix(PAPER), "--keep", "*1", "--keep", "t3", "--keep", "t9", "--json")
    assert json.loads(result.stdout)["tests"] == ["t1", "t3", "t4"]
    assert "--keep 't9' matches no test" in result.stderr


@pytest.mark.parametrize(
    ("options", "requirements", "kept"),
    [
        ("", 5, "abcde"),
        ("--criterion context", 7, "bcd"),
        ("--criterion edge", 7, "bde"),
        ("--criterion method", 3, "b"),
        ("--depth 1", 3, "b"),
        ("--depth 2", 6, "bd"),
        ("--criterion path --depth 1", 3, "abe"),
    ],
)
def test_criteria(tmp_path, options, requirements, kept):
    with Jvm(tmp_path) as jvm:
        jvm.test("T#a", 1, ["f"])
        jvm.test("T#b", 2, ["f;g;h"])
        jvm.test("T#c", 40, ["g;h"])
        jvm.test("T#d", 8, ["g;f;h"])
        jvm.test("T#e", 16, ["f;g"], back_edges=[("g", "g")])
    result = coppice_json("reduce", tmp_path, *options.split())
    assert (result["requirements"], "".join(name[-1] for name in result["tests"])) == (requirements, kept)


def test_unknown_means_run(tmp_path):
    write_recording(
        tmp_path,
        {
            "T#cheap": (1, ["f"]),
            "T#redundant": (2, ["f"]),
            "T#failed": (0, ["f", "g"], {"outcome": FAILED}),
            "T#aborted": (0, ["g"], {"outcome": ABORTED}),
            "T#disabled": (0, [], {"outcome": SKIPPED}),
            "T#empty": (9, []),
            "T#capped": (9, ["h"], {"flags": MEMORY_CAP}),
            "T#within_capped": (1, ["h"]),
            "T#g": (50, ["g"]),
        },
    )
    result = coppice_json("reduce", tmp_path)
    assert result["always_kept"] == {
        "failed": ["T#failed"],
        "not_run": ["T#aborted", "T#disabled"],
        "no_production_code": ["T#empty"],
        "incomplete": ["T#capped"],
    }
    forced = {name for names in result["always_kept"].values() for name in names}
    assert set(result["tests"]) - forced == {"T#cheap", "T#g"}
    assert coppice_json("prioritize", tmp_path)["tests"][0] == "T#failed"


def test_set_up_is_paid_once_and_its_paths_are_kept(tmp_path):
    with Jvm(tmp_path) as jvm:
        with jvm.in_class("Costly", 100):
            jvm.test("Costly#f", 1, ["f"])
        with jvm.in_class("Loads", 10, ["load"]):
            jvm.test("Loads#g", 5, ["g"])
            jvm.test("Loads#f", 5, ["f"])
        jvm.test("Plain#both", 12, ["f", "g"])
    result = coppice_json("reduce", tmp_path)
    assert (result["tests"], result["cost_ms"], result["total_cost_ms"]) == (["Loads#g", "Loads#f"], 20, 133)


def test_a_disabled_test_does_not_run_its_set_up(tmp_path):
    with Jvm(tmp_path) as jvm:
        with jvm.in_class("Loads", 10, ["load"]):
            jvm.test("Loads#off", 0, [], outcome=SKIPPED)
            jvm.test("Loads#quick", 2, ["f"])
            jvm.test("Loads#slow", 5, ["f"])
        jvm.test("Plain#f", 1, ["f"])
    result = coppice_json("reduce", tmp_path)
    assert (sorted(result["tests"]), result["covered"]) == (["Loads#off", "Loads#quick"], 2)
    shown = coppice_json("show", tmp_path, "--test", "Loads#quick")
    assert (len(shown["paths"]), len(shown["setup_paths"])) == (1, 1)


def test_only_an_inner_class_runs_its_outer_set_up(tmp_path):
    with Jvm(tmp_path) as jvm:
        with jvm.in_class("Outer", 10, ["load"]):
            jvm.test("Outer#f", 5, ["f"])
            with jvm.in_class("Outer$Inner"):
                jvm.test("Outer$Inner#f", 2, ["f"])
        with jvm.in_class("Outer$Static"):
            jvm.test("Outer$Static#f", 1, ["f"])
    assert coppice_json("reduce", tmp_path)["tests"] == ["Outer$Inner#f"]


def test_a_suite_class_keeps_one_member_for_its_set_up(tmp_path):
    with Jvm(tmp_path) as jvm:
        with jvm.in_class("AllTests", 0, ["start"]), jvm.in_class("Member"):
            jvm.test("Member#f", 5, ["f"])
        jvm.test("Other#f", 1, ["f"])
    assert coppice_json("reduce", tmp_path)["tests"] == ["Member#f"]


@pytest.mark.parametrize(
    ("details", "kept"),
    [
        ({"outcome": FAILED}, ["A#x", "A#y", "B#z"]),
        ({"flags": MEMORY_CAP}, ["A#y"]),
        ({"flags": ORDERED}, ["A#x", "A#y"]),
    ],
)
def test_what_a_class_does_to_its_tests(tmp_path, details, kept):
    with Jvm(tmp_path) as jvm:
        with jvm.in_class("A", **details):
            jvm.test("A#x", 2, ["f"])
            jvm.test("A#y", 1, ["f"])
        jvm.test("B#z", 9, ["f"])
    assert coppice_json("reduce", tmp_path)["tests"] == kept


def test_the_plan(tmp_path):
    with Jvm(tmp_path / "rec") as jvm, jvm.in_class("A", 1.5):
        jvm.test("A#slow, #2 🌳 ", 9, ["f"])
        jvm.test("A#fast", 0.25, ["f"])
        jvm.test("A#two\nrun lines", 9, ["f"])
    result = coppice("reduce", tmp_path / "rec", "--depth", "2", "--keep", "*fast", "-o", tmp_path / "p")
    assert "cannot name 'A#two\\x0arun lines'" in result.stderr
    head, tail = (tmp_path / "p").read_text().split("\n\n")
    assert head.split("\n") == [
        "# coppice plan 1",
        "# made-by: reduce",
        "# criterion: context",
        "# depth: 2",
        "# keep: *fast",
        "run A#fast",
        "skip A#slow, #2 🌳 ",
    ]
    assert tail.splitlines()[1:] == ["# setup: 1.500 A", "# ms: 9.000 A#slow, #2 🌳 ", "# ms: 0.250 A#fast"]


def test_the_trade_off_agrees_with_the_options_that_it_names(tmp_path):
    tests = {"T#most": (1, [f"f{i}" for i in range(95)]), "T#rest": (99, [f"f0;f{i}" for i in range(1, 6)])}
    result = coppice_json("reduce", write_recording(tmp_path, tests))
    assert [row["cost_ms"] for row in result["trade_off"]] == [1, 1, 100, 100]
    for row in result["coarser"]:
        assert row["cost_ms"] == coppice_json("reduce", tmp_path, "--criterion", row["criterion"])["cost_ms"]
    assert "all methods (--criterion method)       1.0 ms    99.0%" in coppice("reduce", tmp_path).stdout


def catches_interrupts(process):
    caught = Path(f"/proc/{process.pid}/status").read_text().split("SigCgt:")[1].split()[0]
    return int(caught, 16) >> (signal.SIGINT - 1) & 1


def test_ctrl_c_gives_a_cover(matrix):
    pick = random.Random(1)
    path = matrix(
        "".join(f"t{i},1,{' '.join(map(str, pick.sample(range(1000), 20)))}\n" for i in range(3000))
    )
    with subprocess.Popen(
        [ENGINE, "reduce", path, "--json", "--time-limit", "60"], stdout=subprocess.PIPE
    ) as process:
        while process.poll() is None and not catches_interrupts(process):
            time.sleep(0.01)
        process.send_signal(signal.SIGINT)
        result = json.load(process.stdout)
    assert process.returncode == 0 and result["interrupted"] and result["covered"] == 1000
