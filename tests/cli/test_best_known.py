"""`best` on public suites whose optima are known."""

import csv

import pytest
from products import ROOT, coppice_json

DATA = ROOT.parent / "shared" / "data"
pytestmark = pytest.mark.skipif(not DATA.is_dir(), reason=f"{DATA} is absent")


def test_every_known_optimum_is_proved():
    with (DATA / "best-known.tsv").open() as file:
        rows = [row for row in csv.DictReader(file, delimiter="\t") if row["file"].endswith(".csv")]
    assert rows
    for row in rows:
        quickest = coppice_json("reduce", DATA / row["file"])
        assert quickest["optimal"], row
        assert quickest["cost_ms"] == quickest["lower_bound"] == pytest.approx(float(row["least_cost"])), row
        smallest = coppice_json("reduce", DATA / row["file"], "--minimize", "size")
        assert smallest["optimal"], row
        assert len(smallest["tests"]) == smallest["lower_bound"] == int(row["least_size"]), row


def test_orders_of_the_papers_programs_are_proved_and_no_worse_than_greedy():
    paths = sorted(DATA.glob("paper/*.csv"))
    assert paths
    for path in paths:
        best = coppice_json("prioritize", path, "--flat")
        assert best["optimal"], path
        assert best["ce"] >= coppice_json("prioritize", path, "--algorithm", "grd")["ce"], path
