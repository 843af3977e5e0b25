"""`study` on the eight programs of Smith and Kapfhammer, against their published results."""

import csv
from statistics import mean

import pytest
from products import ROOT, coppice_json

DATA = ROOT.parent / "shared" / "data" / "paper"
pytestmark = pytest.mark.skipif(not DATA.is_dir(), reason=f"{DATA} is absent")

TOLERANCE = 0.002
METRICS = ["cost", "coverage", "ratio"]


@pytest.fixture(scope="module")
def study():
    return coppice_json("study", *sorted(DATA.glob("*.csv")), "--trials", 1)


def row_of(rows, algorithm, by):
    (row,) = [row for row in rows if (row["algorithm"], row["by"]) == (algorithm, by)]
    return row


def published_average(algorithm, by, measure):
    with (DATA / "published.tsv").open() as file:
        rows = csv.DictReader(file, delimiter="\t")
        values = [
            float(r[measure]) for r in rows if (r["algorithm"].lower(), r["greedy_by"]) == (algorithm, by)
        ]
    assert len(values) == 8
    return mean(values)


@pytest.mark.parametrize("by", METRICS)
@pytest.mark.parametrize("algorithm", ["2opt", "dgr", "grd", "hgs"])
def test_reductions_match_table_3(study, algorithm, by):
    ours = row_of(study["averages"], algorithm, by)
    assert ours["rfft"] == pytest.approx(published_average(algorithm, by, "RFFT"), abs=TOLERANCE)
    assert ours["rffs"] >= published_average(algorithm, by, "RFFS") - TOLERANCE


@pytest.mark.parametrize("by", METRICS)
@pytest.mark.parametrize("algorithm", ["2opt", "grd"])
def test_orders_match_tables_3_and_4(study, algorithm, by):
    ce = row_of(study["averages"], algorithm, by)["ce"]
    assert ce == pytest.approx(published_average(algorithm, by, "CE"), abs=TOLERANCE)
    table_4 = {"cost": (["JD"], []), "coverage": (["JD", "RM", "RP"], ["SK"]), "ratio": ([], [])}
    losses = row_of(study["loses_to"], algorithm, by)
    assert (losses["reversed"], losses["original"]) == table_4[by]


def test_the_rfft_tree_matches_figure_3(study):
    root = study["trees"]["rfft"]
    by_cost = root["left"]
    assert (root["factor"], root["levels"]) == ("metric", ["cost"])
    assert (by_cost["factor"], sorted(by_cost["levels"])) == ("technique", ["2opt", "grd"])
    leaves = [by_cost["left"], by_cost["right"], root["right"]]
    assert not any("left" in leaf for leaf in leaves)
    assert [leaf["mean"] for leaf in leaves] == pytest.approx([0.2101, 0.4946, 0.4889], abs=TOLERANCE)


def test_dgr_proves_the_least_size_on_all_eight(study):
    assert row_of(study["sizes"], "dgr", "coverage")["proved"] == 8
