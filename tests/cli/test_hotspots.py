"""`show --hotspots` on made-up recordings. tests/select/test_what_if.py holds it to `select`."""

import random

import pytest
from products import coppice, coppice_json
from recordings import FAILED, ORDERED, Jvm, write_recording


def hotspots(*arguments):
    return coppice_json("show", "--hotspots", *arguments)


def times(items):
    return [(item.get("name") or item["because"], item["time_ms"]) for item in items]


@pytest.fixture
def shop(tmp_path):
    with Jvm(tmp_path / "shop", version=2) as jvm:
        context = jvm.once("Spring context of p.Web", 500, ["boot"])
        with jvm.in_class("p.Cart", 40, ["load"]):
            jvm.test("p.Cart#adds", 10, ["add"])
            jvm.test("p.Cart#totals", 20, ["total"])
        jvm.test("p.Web#gets", 30, ["get"], needs=[context])
        jvm.test("p.Web#puts", 50, ["put"], needs=[context])
        jvm.test("p.Old#broken", 5, ["old"], outcome=FAILED)
    return jvm.directory


def test_changes_are_priced_with_set_up_and_with_what_always_runs(shop):
    found = hotspots(shop)
    assert times(found["methods"]) == [
        *((f"p.App.{name}()", 585) for name in ("put", "get", "boot")),
        ("p.App.load()", 75),
        ("p.App.total()", 65),
        ("p.App.add()", 55),
    ]
    assert [(item["own_tests"], item["rule"]) for item in found["methods"][2:4]] == [
        (0, "container"),
        (0, "changed-code"),
    ]
    assert found["always"] == [
        {"because": "it failed", "rule": "always", "time_ms": 5, "test_count": 1, "tests": ["p.Old#broken"]}
    ]
    assert [
        (item["name"], item["kind"], item["time_ms"], item["test_count"]) for item in found["setups"]
    ] == [
        ("Spring context of p.Web", "context", 500, 2),
        ("p.Cart", "class", 40, 2),
    ]


def test_the_parts_of_the_average_edit_add_up(shop):
    found = hotspots(shop)
    edit, links = found["edit"], found["links"]
    assert (edit["tried"], edit["time_ms"]) == (7, pytest.approx((3 * 585 + 75 + 65 + 55 + 5) / 7))
    assert [(link["rule"], link["edits"]) for link in links] == [("container", 1), ("container", 2)]
    assert [link["time_ms"] for link in links] == pytest.approx([580 / 7, 80 / 7])
    parts = found["always_ms"] + edit["direct_ms"] + sum(link["time_ms"] for link in links)
    assert parts == pytest.approx(edit["time_ms"])


def test_text(shop):
    text = coppice("show", shop, "--hotspots", "--limit", "1").stdout
    assert text.startswith("An edit to one method would run 42.6% of the suite's 655 ms on average")
    assert "     585 ms  89.3%      3 tests  p.App.put()\n" in text and "p.App.get()" not in text
    assert "and 1 more; --limit N shows them" in text and "nothing of their own: none found" in text


def test_redundant_tests_can_all_go_together(tmp_path):
    with Jvm(tmp_path / "night", version=2, observed="branches") as jvm:
        for name, ms, method, way in [("twin", 90, "f", 1), ("slower", 99, "f", 1), ("other", 95, "f", 2)]:
            jvm.test(f"p.T#{name}", ms, [method], branches=[(method, 0), (method, way)])
        for i in range(5):
            jvm.test(f"p.T#quick{i}", 1, ["g"])
        with jvm.in_class("p.Steps", flags=ORDERED):
            jvm.test("p.Steps#first", 97, ["g"])
    found = hotspots(jvm.directory)
    assert [(item["name"], item["covered_by"]) for item in found["redundant"]] == [
        ("p.T#slower", ["p.T#twin"])
    ]
    assert found["redundant_ms"] == 99


@pytest.mark.parametrize("seed", range(4))
def test_the_search_finds_what_trying_everything_does(tmp_path, seed):
    """Contexts make some methods of quick tests the costliest."""
    generator = random.Random(seed)
    with Jvm(tmp_path / "night", version=2) as jvm:
        contexts = [jvm.once(f"context {i}", generator.randrange(300), [f"boot{i}"]) for i in range(30)]
        for i in range(80):
            paths = [f"m{generator.randrange(200)}" for _ in range(3)]
            jvm.test(f"p.T#t{i}", generator.randrange(1, 50), paths, needs=generator.sample(contexts, i % 2))
    everything = hotspots(jvm.directory, "--all")["methods"]
    assert len(everything) > 100
    for limit in (1, 7):
        found = hotspots(jvm.directory, "--limit", limit)
        assert (found["methods"], found["partial"]) == (everything[:limit], [])


def test_a_suite_without_production_code(tmp_path):
    text = coppice("show", write_recording(tmp_path / "bare", {"p.T#t": (0, [])}), "--hotspots").stdout
    assert text.startswith("No production code was recorded") and "it reached no production code" in text


def test_refusals(shop, tmp_path):
    matrix = tmp_path / "matrix.csv"
    matrix.write_text("test,cost,requirements\nt1,4,r1\n")
    timed = write_recording(tmp_path / "timed", {"p.T#t": (1, [])}, mode="time")
    for arguments, message in [
        ((matrix, "--hotspots"), "needs a recording with paths"),
        ((timed, "--hotspots"), "needs a recording with paths"),
        ((shop, "--hotspots", "--test", "adds"), "does not go with"),
        ((shop, "--hotspots", "--limit", "few"), "--limit"),
        ((shop, "--limit", "3"), "needs --hotspots"),
    ]:
        assert message in coppice("show", *arguments, status=2).stderr
