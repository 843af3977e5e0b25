"""Once-only work is paid once, by any plan that runs a test that needs it."""

import pytest
from products import coppice, coppice_json
from recordings import MEMORY_CAP, Jvm, frame, write_recording


def record(directory, startup=("boot",), code=1, ms=1000, **details):
    with Jvm(directory, version=2, code=code) as jvm:
        context = jvm.once("Spring context of p.App", ms, startup, **details)
        jvm.test("p.WebTest#first", 1, ["a"], needs=[context])
        jvm.test("p.PlainTest#slow", 100, ["a", "b"])
        jvm.test("p.OtherWebTest#second", 2, ["b"], needs=[context])
        jvm.test("p.LastTest#only", 10, ["c"])
    return directory


def costs(result, prefix=""):
    return [result[f"{prefix}{key}_ms"] for key in ("cost", "shared", "time")]


def test_a_context_is_avoided_when_its_users_save_less_than_it_costs(tmp_path):
    result = coppice_json("reduce", record(tmp_path, startup=()))
    assert result["tests"] == ["p.PlainTest#slow", "p.LastTest#only"]
    assert costs(result) == [110, 0, 110]
    assert costs(result, "total_") == [113, 1000, 1113]
    assert result["optimal"]


def test_its_paths_count_for_its_users_and_it_is_paid_once(tmp_path):
    result = coppice_json("reduce", record(tmp_path))
    assert result["tests"] == ["p.WebTest#first", "p.OtherWebTest#second", "p.LastTest#only"]
    assert costs(result) == [13, 1000, 1013]
    assert (result["requirements"], result["lower_bound"], result["optimal"]) == (4, 13, True)


def test_one_user_stays_where_its_paths_may_be_missing(tmp_path):
    result = coppice_json("reduce", record(tmp_path, startup=(), flags=MEMORY_CAP))
    assert result["always_kept"] == {"incomplete": ["p.WebTest#first"]}


@pytest.mark.parametrize("aim", ["coverage", "faults"])
def test_budgets_pay_it_and_orders_keep_its_users_together(tmp_path, aim):
    recording = record(tmp_path)
    assert costs(coppice_json("reduce", recording, "--for", aim, "--budget", "50%")) == [110, 0, 110]
    order = coppice_json("prioritize", recording, "--for", aim)["tests"]
    assert abs(order.index("p.WebTest#first") - order.index("p.OtherWebTest#second")) == 1


def test_evaluate_pays_it_for_a_later_user(tmp_path):
    (tmp_path / "p.plan").write_text(
        "run p.OtherWebTest#second\nskip p.WebTest#first\nskip p.PlainTest#slow\n"
    )
    (tmp_path / "f.csv").write_text("test,faults\np.OtherWebTest#second,f\n")
    result = coppice_json(
        "evaluate", tmp_path / "p.plan", record(tmp_path / "r"), "--faults", tmp_path / "f.csv"
    )
    assert costs(result) == [12, 1000, 1012]
    assert result["first_failure_ms"] == 1012


def test_run_predicts_it(tmp_path):
    coppice("reduce", record(tmp_path / "r"), "-o", tmp_path / "p.plan")
    said = coppice("run", tmp_path / "p.plan", "--", "true", status=None)
    assert "about 1.01 s of 1.11 s" in said.stdout + said.stderr


def test_a_plan_notes_it(tmp_path):
    lines = coppice("prioritize", record(tmp_path), "-o", "-").stdout.splitlines()
    assert "# shared: 1000.000 1 Spring context of p.App" in lines
    assert {"# context: 1 p.WebTest", "# needs: 1 p.OtherWebTest#second"} <= set(lines)


@pytest.mark.parametrize(("version", "shared"), [(1, 0), (2, 70)])
def test_an_initializer_is_needed_by_whoever_runs_its_class(tmp_path, version, shared):
    with Jvm(tmp_path, version=version) as jvm:
        first = jvm.test("p.T#first", 5, ["q.Table.get"])
        jvm.initializer("q.Table", 50, ["q.Rows.read"], set_off_by=first if version > 1 else None)
        jvm.initializer("q.Rows", 20, set_off_by=first if version > 1 else None)
        jvm.test("p.T#later", 1, ["q.Table.get"])
    result = coppice_json("reduce", tmp_path)
    assert (result["tests"], result["shared_ms"]) == (["p.T#later"], shared)


def test_diff_follows_paths_into_it_and_sees_it_slow_down(tmp_path):
    old = write_recording(tmp_path / "old", {"p.WebTest#first": (1001, ["a", "boot"])})
    new, lean = record(tmp_path / "new"), record(tmp_path / "lean", startup=(), code=2, ms=9000)
    assert coppice_json("diff", old, new)["paths_lost"] == 0
    result = coppice_json("diff", new, lean, status=1)
    assert [row["method"] for row in result["uncovered"]] == [frame("boot")]
    assert [row["name"] for row in result["slower_classes"]] == ["Spring context of p.App"]
