import pytest
from products import coppice, coppice_json

MATRIX = "test,cost,requirements\nt1,4,r1 r2\nt2,1,r2\nt3,2,r3\nt4,3,r4\n"
FAULTS = "test,faults\nt1,f1 f2\nt2,\nt3,f2 f3\nt4,f4\n"


def evaluate(directory, plan, faults=FAULTS, matrix=MATRIX):
    files = {"fast.plan": f"# coppice plan 1\n{plan}", "matrix.csv": matrix, "faults": faults}
    for name, text in files.items():
        (directory / name).write_text(text)
    return "evaluate", directory / "fast.plan", directory / "matrix.csv", "--faults", directory / "faults"


def mutant(killers, detected="true"):
    return (
        f"<mutation detected='{detected}'><mutatedClass>a.Cart</mutatedClass><mutatedMethod>&lt;init&gt;"
        "</mutatedMethod><lineNumber>7</lineNumber><mutator>org.pitest.Math</mutator>"
        f"<killingTests>{killers}</killingTests><succeedingTests>a.A.one(a.A)</succeedingTests></mutation>"
    )


def test_an_order_has_the_textbook_scores(tmp_path):
    result = coppice_json(*evaluate(tmp_path, "run t2\nrun t3\nrun t1\nrun t4\n"))
    assert (result["faults_kept"], result["faults_lost"], result["total_faults"]) == (4, 0, 4)
    assert result["apfd"] == pytest.approx(1 - (3 + 2 + 2 + 4) / 16 + 1 / 8)
    assert result["apfdc"] == pytest.approx((5 + 8 + 8 + 1.5) / 40)
    assert (result["first_failure_ms"], result["mean_failure_ms"], result["median_failure_ms"]) == (
        3,
        5.75,
        5,
    )


def test_a_reduction_stands_beside_choices_of_equal_time(tmp_path):
    arguments = evaluate(tmp_path, "run t3\nrun t4\nskip t1\nskip t2\n")
    result = coppice_json(*arguments)
    assert (result["cost_ms"], result["faults_kept"], result["lost"]) == (5, 3, ["f1"])
    assert result["apfd"] == pytest.approx((0.75 + 0.75 + 0.25) / 4)
    original, random, fastest = (result["baselines"][name] for name in ("original", "random", "fastest"))
    assert (original["cost_ms"], original["faults_kept"], original["first_failure_ms"]) == (5, 2, 4)
    assert (fastest["cost_ms"], fastest["faults_kept"], fastest["first_failure_ms"]) == (3, 2, 3)
    assert 1 < random["faults_kept"] < 3 and random["cost_ms"] <= 5
    assert coppice_json(*arguments) == result != coppice_json(*arguments, "--seed", 2)
    assert "finds 3 of 4 faults" in coppice(*arguments).stdout


def test_a_plan_is_scored_as_junit_would_run_it(tmp_path):
    matrix = "test,cost,requirements\nA#1,1,r\nB#1,1,r\nA#2,8,r\nC#unnamed,2,r\n"
    arguments = evaluate(tmp_path, "run A#1\nrun B#1\nrun A#2\n", "test,faults\nB#1,f\n", matrix)
    assert coppice_json(*arguments)["first_failure_ms"] == 12


def test_a_plan_that_finds_nothing_has_no_failure_time(tmp_path):
    result = coppice_json(*evaluate(tmp_path, "skip t1\nskip t2\nskip t3\nskip t4\n"))
    assert (result["faults_lost"], result["apfd"], result["first_failure_ms"]) == (4, 0, None)


def test_pit_reports(tmp_path):
    matrix = "test,cost,requirements\na.A#one,1,r\na.A$In#two,1,r\na.B#three,1,r\n"
    jupiter = "a.A.[engine:junit-jupiter]/[class:a.A]"
    mutants = [
        mutant(f"{jupiter}/[method:one()]|a.B.three[x|y](a.B)"),
        mutant(f"{jupiter}/[nested-class:In]/[test-template:two(int)]/[test-template-invocation:#2]"),
        mutant(jupiter),
        mutant("a.B"),
        mutant(""),
        mutant("a.Gone.test(a.Gone)"),
        mutant("", detected="false"),
    ]
    xml = f"<?xml version='1.0'?>\n<mutations>{''.join(mutants)}</mutations>"
    arguments = evaluate(tmp_path, "run a.B#three\nskip a.A#one\nskip a.A$In#two\n", xml, matrix)
    result = coppice_json(*arguments)
    assert (result["total_faults"], result["uncounted_faults"]) == (4, 2)
    assert result["lost"] == ["a.Cart.<init>:7 Math #2", "a.Cart.<init>:7 Math #3"]
    assert "1 test that the suite lacks, such as 'a.Gone#test'" in coppice(*arguments).stderr


@pytest.mark.parametrize("character", ["&#8;", "&#27;", "\uffff", "&#10;", "|"])
def test_any_character_in_the_name_of_a_row(tmp_path, character):
    matrix = "test,cost,requirements\na.A#one,1,r\na.A#two,1,r\n"
    row = f"%5B{character}%5D"
    killer = f"a.A.[engine:junit-vintage]/[runner:a.A]/[test:{row}]/[test:one{row}(a.A)]"
    xml = f"<mutations>{mutant(killer)}</mutations>"
    result = coppice_json(*evaluate(tmp_path, "run a.A#two\nskip a.A#one\n", xml, matrix))
    assert (result["total_faults"], result["faults_lost"]) == (1, 1)


@pytest.mark.parametrize(
    ("faults", "cause"),
    [
        ("<mutations><mutation><killingTest>t1</killingTest></mutation></mutations>", "fullMutationMatrix"),
        ("<mutations>\n<mutation>", ":2: no element found"),
        ("<testsuite/>", "not a report of PIT"),
        ("test,faults\nother,f1\n", "such as 'other'"),
        ("test,faults\nt1,\n", "names no test that finds a fault"),
        ("test,cost\nt1,1\n", "faults"),
        ("", "empty"),
    ],
)
def test_a_bad_fault_file_gets_one_line(tmp_path, faults, cause):
    (line,) = coppice(*evaluate(tmp_path, "run t1\n", faults), status=2).stderr.splitlines()
    assert str(tmp_path / "faults") in line and cause in line.replace(str(tmp_path / "faults"), "")


def test_a_plan_of_another_suite_is_refused(tmp_path):
    assert "names none of the tests" in coppice(*evaluate(tmp_path, "run other\n"), status=2).stderr
