import pytest
from products import coppice, coppice_json
from recordings import FAILED, ORDERED, Jvm, frame


@pytest.fixture
def explain(tmp_path):
    with Jvm(tmp_path / "night") as jvm:
        with jvm.in_class("p.A"):
            jvm.test("p.A#left", 1, ["add;check", "add;store", "only"])
            jvm.test("p.A#right", 1, ["total", "refund"])
            jvm.test("p.A#both", 50, ["add;check", "add;store", "total"])
            jvm.test("p.A#broken", 1, ["add;check", "total"], outcome=FAILED)
        with jvm.in_class("p.Loader", 5, ["load"]):
            jvm.test("p.Loader#one", 1, ["total"])
        with jvm.in_class("p.Steps", flags=ORDERED):
            jvm.test("p.Steps#first", 1, ["total"])
            jvm.test("p.Steps#second", 1, ["total;add"])

    def run(test, *reduce_options, plan=None):
        path = tmp_path / "fast.plan"
        if plan is None:
            coppice("reduce", tmp_path / "night", *reduce_options, "-o", path)
        else:
            path.write_text(f"# coppice plan 1\n{plan}")
        arguments = ("explain", path, test, tmp_path / "night")
        return coppice_json(*arguments), coppice(*arguments).stdout

    return run


def test_a_kept_test_shows_its_own_paths_as_a_tree(explain):
    result, text = explain("A#left")
    assert (result["name"], result["runs"], len(result["unique"])) == ("p.A#left", True, 3)
    assert text.endswith("3 paths:\n  App.add()\n    App.check()\n    App.store()\n  App.only()\n")


def test_a_skipped_test_names_those_that_cover_it(explain):
    result, text = explain("p.A#both")
    assert (result["runs"], result["missed"]) == (False, [])
    assert result["covered_by"] == [{"name": "p.A#left", "adds": 2}, {"name": "p.A#right", "adds": 1}]
    assert "All covered by 2 kept tests" in text


def test_rules_that_keep_a_test(explain):
    result, text = explain("p.A#broken")
    assert result["rule"] == "failed" and "It failed, so it is always kept" in text
    assert explain("p.A#both", "--keep", "*#both")[0]["rule"] == "pinned"
    assert explain("p.Steps#first")[0]["ordered_class"] == "p.Steps"
    assert explain("p.Loader#one")[0]["unique"] == [frame("load")]
    assert "does not name it" in explain("p.A#both", plan="")[1]


def test_the_criterion_is_the_plans(explain):
    assert explain("p.A#left", "--criterion", "method")[0]["unique"] == [
        frame(name) for name in ("add", "check", "store", "only")
    ]


def test_what_a_plan_gives_up_is_named(explain):
    result, text = explain("p.Loader#one", plan="skip p.Loader#one\n")
    assert result["missed"] == [frame("load")] and "No kept test covers 1 path" in text


def test_the_change_behind_a_selected_test(explain):
    plan = "# made-by: select\n# because: p.App.total() changed\nrun p.A#right\n"
    plan += "# because: it is new\nrun p.A#fresh\nskip p.A#left\n"
    result, text = explain("p.A#right", plan=plan)
    assert result["because"] == "p.App.total() changed" and "Because: p.App.total() changed" in text
    result, text = explain("p.A#fresh", plan=plan)
    assert (result["recorded"], result["position"]) == (False, 2) and "Because: it is new" in text
    assert "No change since the recording can affect it." in explain("p.A#left", plan=plan)[1]


def test_an_unknown_test_is_refused(explain, tmp_path):
    explain("p.A#left")
    result = coppice("explain", tmp_path / "fast.plan", "p.A#lefy", tmp_path / "night", status=2)
    assert "did you mean 'p.A#left'" in result.stderr
