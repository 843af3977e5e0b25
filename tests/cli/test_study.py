import csv
import io
import json
import re

import pytest
from browser import BROWSERS, console_errors, open_page
from products import coppice, coppice_json
from recordings import write_recording

HEADER = "test,cost,requirements\n"
COSTS = HEADER + "t1,4,r1 r2 r3 r4\nt2,1,r3 r4\nt3,1,r2\nt4,1,r1 r5\n"  # the example of the 2009 paper
SLIDES = HEADER + "t1,1,r1 r2 r3\nt2,1,r1 r4\nt3,1,r2 r5\nt4,1,r3 r6\nt5,1,r5\n"  # and of the 2005 slides


@pytest.fixture(autouse=True)
def examples(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "costs.csv").write_text(COSTS)
    (tmp_path / "slides.csv").write_text(SLIDES)


def row_of(rows, algorithm, by=None):
    (row,) = [row for row in rows if row["algorithm"] == algorithm and (row["by"] or None) == by]
    return row


def test_json_holds_results_averages_losses_and_sizes():
    study = coppice_json("study", "costs.csv", "slides.csv", "--trials", 3)
    costs, slides = study["inputs"]
    assert (costs["name"], costs["total_tests"], costs["requirements"]) == ("costs", 4, 5)
    greedy = row_of(costs["results"], "grd", "coverage")
    assert (greedy["rfft"], greedy["rffs"], greedy["ce"]) == pytest.approx((2 / 7, 0.5, 0.4))
    assert [len(times) for times in greedy["trials_ms"].values()] == [3, 3]
    assert row_of(slides["results"], "grd", "coverage")["tests_over_dgr"] == 1
    assert row_of(study["averages"], "grd", "coverage")["rffs"] == pytest.approx((0.5 + 0.2) / 2)
    assert row_of(study["averages"], "smsp")["ce"] is None
    losses = row_of(study["loses_to"], "grd", "coverage")
    assert (losses["reversed"], losses["original"]) == (["costs"], [])
    sizes = row_of(study["sizes"], "grd", "coverage")
    assert (sizes["least"], sizes["not_least"], sizes["proved"]) == (1, 1, 0)


def test_one_run_writes_every_format_with_the_same_figures(tmp_path):
    text = coppice("study", "costs.csv", "slides.csv", "-o", "a.json", "-o", "a.csv", "-o", "a.txt").stdout
    assert (tmp_path / "a.txt").read_text() == text
    assert re.search(r"grd +coverage +0\.243 +0\.350 ", text)
    assert re.search(r"grd +coverage +- +1 +1( +-){9}\n", text), "the same size as DGR once, one more once"
    results = json.loads((tmp_path / "a.json").read_text())["inputs"][0]["results"]
    rows = [r for r in csv.DictReader(io.StringIO((tmp_path / "a.csv").read_text())) if r["input"] == "costs"]
    for key in ["rfft", "rffs", "ce", "ce_as_run", "reduced_tests", "reduced_cost_ms"]:
        assert [float(r[key]) if r[key] else None for r in rows] == pytest.approx([r[key] for r in results])


def test_a_recording_is_an_input_under_any_criterion(tmp_path):
    write_recording(tmp_path / "night", {"p.A#a": (1, ["f;g"]), "p.A#b": (3, ["g;f"])})
    for options, saved in [
        ([], 0),
        (["--criterion", "method"], 0.75),
        (["--depth", 1, "--keep", "*#b"], 0.25),
    ]:
        (night,) = coppice_json("study", "night/", *options)["inputs"]
        assert (night["name"], row_of(night["results"], "grd", "ratio")["rfft"]) == ("night", saved)


def test_inputs_of_one_name_are_told_apart_by_their_paths(tmp_path):
    (tmp_path / "old").mkdir()
    (tmp_path / "old" / "costs.csv").write_text(COSTS)
    study = coppice_json("study", "costs.csv", "old/costs.csv", "slides.csv")
    assert [each["name"] for each in study["inputs"]] == ["costs.csv", "old/costs.csv", "slides"]


@pytest.mark.parametrize("rows", ["t,1,r\n", "a,0,r s\nb,0,r\n", "a,1,\nb,2,\n", "a,0,\n"])
def test_degenerate_suites_give_finite_figures(tmp_path, rows):
    (tmp_path / "odd.csv").write_text(HEADER + rows)
    study = coppice_json("study", "odd.csv", "-o", "a.html", "-o", "a.csv", "-o", "a.txt")
    assert all(0 <= row_of(study["averages"], "hgs", "ratio")[key] <= 1 for key in ["rfft", "rffs", "ce"])
    for name in ["a.html", "a.csv", "a.txt"]:
        assert not re.search(r"(?i)(?<![a-z])[HVM]?-?(nan|inf)(?![a-z]{2})", (tmp_path / name).read_text())


@pytest.mark.slow
def test_a_technique_that_refuses_is_reported_and_the_rest_go_on(tmp_path):
    rows = "".join(f"A#t{i},1,r{i}\n" for i in range(45_000))
    (tmp_path / "wide.csv").write_text(HEADER + rows)
    study = coppice_json("study", "wide.csv", "costs.csv", "--trials", 1, "-o", "a.txt")
    refused = row_of(study["inputs"][0]["results"], "2opt", "ratio")
    assert refused["rfft"] is None and "grd" in refused["refused"]
    assert row_of(study["averages"], "2opt", "coverage")["rffs"] == 0.5
    assert re.search(r"Not run\n.*\n.*\n +wide +2opt +coverage", (tmp_path / "a.txt").read_text())


def test_faults_add_columns(tmp_path):
    (tmp_path / "faults.csv").write_text("test,faults\nt1,f1\nt3,f2\n")
    assert "apfd" not in coppice("study", "costs.csv", "--format", "csv").stdout
    study = coppice_json("study", "costs.csv", "--faults", "faults.csv", "-o", "a.csv")
    greedy = row_of(study["averages"], "grd", "ratio")  # keeps t2 t4 t3, and t1 follows
    assert greedy["faults_kept_share"] == 0.5
    assert greedy["apfd"] == pytest.approx(1 - (3 + 4) / (4 * 2) + 1 / (2 * 4))
    assert greedy["apfdc"] == pytest.approx((4.5 + 2) / (7 * 2))
    assert (greedy["first_failure_ms"], greedy["mean_failure_ms"]) == (3, 5)
    assert "faults_kept_share,apfd,apfdc" in (tmp_path / "a.csv").read_text()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["missing.csv"], "missing.csv"),
        (["-o", "costs.csv"], "costs.csv is an input"),
        (["--faults", "slides.csv", "-o", "slides.csv"], "slides.csv is an input"),
        (["--lattice", "-o", "costs.csv"], "costs.csv is an input"),
        (["-o", "results.pdf"], "results.pdf: end the name with"),
        (["-o", "nowhere/a.html"], "cannot write nowhere/a.html"),
        (["--json", "--format", "csv"], "both claim stdout"),
        (["--trials", 0], "--trials"),
        (["slides.csv", "--faults", "slides.csv"], "once for each input"),
        (["slides.csv", "--lattice"], "one input"),
        (["--lattice", "--json"], "--json does not go with --lattice"),
    ],
)
def test_bad_usage_gets_one_line_and_loses_nothing(tmp_path, arguments, cause):
    result = coppice("study", "costs.csv", *arguments, status=2)
    assert cause in result.stderr and result.stderr.count("\n") == 1 and not result.stdout
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {
        "costs.csv": COSTS,
        "slides.csv": SLIDES,
    }


def test_the_lattice_names_each_test_and_requirement_at_its_concept():
    dot = coppice("study", "slides.csv", "--lattice").stdout
    labels = {node: text.replace("\\n", "") for node, text in re.findall(r'(c\d+) \[label="\{(.*)\}"', dot)}
    edges = sorted(f"{labels[a]} > {labels[b]}" for a, b in re.findall(r"(c\d+) -> (c\d+)", dot))
    top = [f"| > {label}" for label in ["r1|", "r2|", "r3|", "r5|t5"]]
    middle = ["r1| > |t1", "r2| > |t1", "r3| > |t1", "r1| > r4|t2", "r2| > |t3", "r5|t5 > |t3", "r3| > r6|t4"]
    bottom = [f"{label} > |" for label in ["|t1", "r4|t2", "|t3", "r6|t4"]]
    assert edges == sorted(top + middle + bottom)


def test_names_in_the_lattice_stay_text(tmp_path):
    (tmp_path / "odd.csv").write_text(HEADER + '"a""|{b}\\N",1,<init>&lt;\n')
    assert r'label="{\<init\>&amp;lt;\n|a\"\|\{b\}\\N\n}"' in coppice("study", "odd.csv", "--lattice").stdout


def test_a_lattice_too_large_to_draw_is_refused(tmp_path):
    rows = "".join(f"t{t},1,{' '.join(str(r) for r in range(40) if r != t)}\n" for t in range(40))
    (tmp_path / "cube.csv").write_text(HEADER + rows)
    assert "cube.csv: its lattice has more than" in coppice("study", "cube.csv", "--lattice", status=2).stderr


def test_the_text_names_the_winners_and_the_techniques():
    said = coppice("study", "costs.csv", "--trials", 1).stdout
    assert re.search(r"Saves most time +RFFT +0.571 +best by time, .*grd by ratio", said)
    assert re.search(r"dgr +delayed greedy", said)


@pytest.mark.parametrize("start", BROWSERS.values(), ids=BROWSERS)
def test_the_page_shows_its_pictures_and_winners_and_names_stay_text(tmp_path, start):
    name = '=<img src=x onerror="alert(1)">{{trees}}'
    (tmp_path / f"{name}.csv").write_text(SLIDES)
    coppice("study", "costs.csv", f"{name}.csv", "-o", "page.html", "-o", "table.csv", "-o", "all.json")
    assert list(csv.reader(io.StringIO((tmp_path / "table.csv").read_text())))[-1][0] == f"'{name}"
    with start() as browser:
        open_page(browser, tmp_path / "page.html")

        def texts(selector):
            script = "return [...document.querySelectorAll(arguments[0])].map((node) => node.textContent)"
            return browser.execute_script(script, selector)

        averages = json.loads((tmp_path / "all.json").read_text())["averages"]
        most = max(row["rfft"] or 0 for row in averages)
        assert set(texts("#averages ~ div td:nth-child(3) mark")) == {f"{most:.3f}"}
        winners = texts("#winners + p + div tr:nth-child(2) td")[-1].split(", ")
        assert "best by time" in winners and "grd by coverage" not in winners
        explained = texts("#techniques + p + div td")
        assert set(explained[::2]) == {row["algorithm"] for row in averages}
        assert explained[explained.index("hgs") + 1].startswith("Harrold, Gupta and Soffa")
        assert texts("#ce figcaption b") == ["costs", name]
        assert len(texts("#ce .mark")) == 2 * 12 and "grd by ratio: 0.743" in texts("#ce .mark")
        assert "grd: CE 0.400" in texts(".curves .line")
        assert len(texts(".trees svg")) == 3 and len(texts(".boxes svg")) == 2
        assert texts("img, script, link") == []
        assert console_errors(browser) == []
