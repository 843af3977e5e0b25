"""`coppice diff` on synthetic recordings. test_nightly.py has real ones."""

import itertools
import struct

import pytest
from products import coppice, coppice_json
from recordings import DEPENDENCY, FAILED, MEMORY_CAP, SKIPPED, Jvm, frame, number, text, write_recording

STEADY = {f"p.Steady#t{i}": (20 + i, [f"steady{i}"]) for i in range(12)}


@pytest.fixture
def night(tmp_path):
    """Writes a recording. Each is of new code unless `code` says otherwise."""
    serials = itertools.count(1)

    def write(tests, **options):
        serial = next(serials)
        return write_recording(tmp_path / f"night{serial}", tests, **{"code": 100 + serial, **options})

    return write


def diff(*arguments):
    result = coppice_json("diff", *arguments, status=None)
    coppice("diff", *arguments, status=1 if result["failed_checks"] else 0)
    return result


def names(rows, key="name"):
    return [row[key] for row in rows]


def test_no_change(night):
    result = diff(night(STEADY), night(STEADY))
    for key in ("failed_checks", "slower", "uncovered", "tests_added", "tests_removed", "path_changes"):
        assert result[key] == []
    assert (result["paths_lost"], result["paths_gained"]) == (0, 0)


def test_slower_tests_are_ranked_by_time_lost_and_name_their_new_calls(night):
    old = night({"p.A#small": (10, ["a"]), "p.A#big": (100, ["b;c"]), "p.A#fine": (100, ["d"])})
    new = night(
        {"p.A#small": (200, ["a"]), "p.A#big": (300, ["b;c", "b;x;y", "b;x;z"]), "p.A#fine": (190, ["d"])}
    )
    result = diff(old, new)
    assert result["failed_checks"] == ["slower"]
    assert [(row["name"], row["old_ms"], row["new_ms"]) for row in result["slower"]] == [
        ("p.A#big", 100, 300),
        ("p.A#small", 10, 200),
    ]
    [fork] = result["slower"][0]["path_changes"]
    assert (fork["frame"], fork["paths_gained"], names(fork["gained"], "callee")) == (
        frame("b"),
        2,
        [frame("x")],
    )
    assert "new calls to App.x() from App.b()" in coppice("diff", old, new, status=1).stdout
    assert names(diff(old, new, "--slower-ms", 195)["slower"]) == ["p.A#big"]
    assert names(diff(old, new, "--slower-ratio", 4)["slower"]) == ["p.A#small"]


def test_a_slower_machine_is_allowed_for(night):
    old = {name: (10 * ms, paths) for name, (ms, paths) in STEADY.items()}
    new = {name: (3 * ms, paths) for name, (ms, paths) in old.items()} | {"p.Steady#t0": (1800, ["steady0"])}
    nights = night(old), night(new)
    result = diff(*nights)
    assert names(result["slower"]) == ["p.Steady#t0"]
    assert result["machine_factor"] == pytest.approx(3)
    assert len(diff(*nights, "--same-machine")["slower"]) == len(old)


def test_waiting_for_a_processor_is_not_a_slowdown(night):
    old = night({"p.A#starved": (100, ["a"]), "p.A#slower": (100, ["b"])})
    new = night(
        {"p.A#starved": (900, ["a"], {"waited_ms": 790}), "p.A#slower": (900, ["b"], {"waited_ms": 600})}
    )
    assert [(row["name"], row["new_ms"]) for row in diff(old, new)["slower"]] == [("p.A#slower", 300)]


def test_noise_is_judged_for_each_test(night):
    baseline = [
        night({"p.A#noisy": (ms, ["a"]), "p.A#calm": (200, ["b"])}) for ms in (90, 420, 200, 380, 110)
    ]
    new = night({"p.A#noisy": (600, ["a"]), "p.A#calm": (600, ["b"])})
    assert names(diff(*baseline, new)["slower"]) == ["p.A#calm"]
    assert len(diff(*baseline, new, "--noise", 0)["slower"]) == 2


def test_a_slowdown_needs_a_cause_or_a_wide_margin(night):
    old = {"p.A#lucky": (100, ["a"]), "p.A#busier": (100, ["b"])}
    new = {"p.A#lucky": (230, ["a"]), "p.A#busier": (230, ["b;c"])}
    assert names(diff(night(old), night(new))["slower"]) == ["p.A#busier"]
    assert len(diff(night(old), night(new), "--noise", 0)["slower"]) == 2


def test_slower_classes(tmp_path):
    def record(name, setup_ms, each_ms, one_ms, grown_count):
        with Jvm(tmp_path / name) as jvm:
            with jvm.in_class("p.SetUp", setup_ms):
                jvm.test("p.SetUp#t", 1, ["a"])
            with jvm.in_class("p.Creep"):
                for i in range(4):
                    jvm.test(f"p.Creep#t{i}", each_ms, ["a"])
            with jvm.in_class("p.One"):
                jvm.test("p.One#t", one_ms, ["a"])
            with jvm.in_class("p.Grown"):
                for i in range(grown_count):
                    jvm.test(f"p.Grown#t{i}", 90, ["a"])
        return tmp_path / name

    result = diff(record("old", 50, 10, 10, 1), record("new", 500, 60, 900, 5))
    assert names(result["slower_classes"]) == ["p.SetUp", "p.Creep"]
    assert names(result["slower"]) == ["p.One#t"]


def test_a_lost_call_comes_before_what_it_took_with_it(night):
    old = night({"p.A#t": (1, ["deep", "top;other", "top;check;deep;x", "top;check;y", "top;small"])})
    result = diff(old, night({"p.A#t": (1, ["deep", "top;other"])}))
    assert result["failed_checks"] == ["uncovered"]
    assert names(result["uncovered"], "method") == [frame(name) for name in ("check", "x", "y", "small")]
    assert result["uncovered"][0] == {
        "method": frame("check"),
        "caller": frame("top"),
        "entry": frame("check"),
        "test": "p.A#t",
    }


def test_paths_are_grouped_where_they_part(night):
    def paths(callee):
        return [f"entry{i};parse;{callee};leaf{j}" for i in range(30) for j in range(30)] + ["one", "two"]

    nights = night({"p.A#t": (1, paths("one"))}), night({"p.A#t": (1, paths("two"))})
    result = diff(*nights)
    assert (result["paths_lost"], result["paths_gained"], result["failed_checks"]) == (900, 900, [])
    [fork] = result["path_changes"]
    assert (fork["frame"], fork["lost"][0]["callee"], fork["gained"][0]["callee"]) == tuple(
        map(frame, ("parse", "one", "two"))
    )
    assert len(coppice("diff", *nights).stdout.splitlines()) < 10
    assert diff(*nights, "--fail-on", "failed,paths")["failed_checks"] == ["paths"]


def test_a_lost_call_comes_before_paths_that_only_grew(night):
    leaves = [f"entry{i};get" for i in range(9)]
    old = night({"p.A#t": (1, [*leaves, "save;check"])})
    result = diff(old, night({"p.A#t": (1, [*(f"{path};field" for path in leaves), "save"])}))
    assert [(fork["frame"], fork["paths_lost"]) for fork in result["path_changes"]] == [
        (frame("save"), 1),
        (frame("get"), 9),
    ]


USUAL, RARE = {"p.A#t": (1, ["get;hit"])}, {"p.A#t": (1, ["get;hit", "get;retry"])}


@pytest.mark.parametrize(
    "history",
    [
        [(RARE, 1), (USUAL, 1)],
        [(USUAL, 1), (RARE, 1), (USUAL, 2)],
        [(RARE, 1), (USUAL, 2), (RARE, 3), (USUAL, 4)],
    ],
    ids=["same code tonight", "same code earlier", "went and came back"],
)
def test_unstable_paths_trip_nothing(night, history):
    result = diff(*(night(tests, code=code) for tests, code in history), "--fail-on", "uncovered,paths")
    assert (result["failed_checks"], result["paths_unstable"], result["unstable_tests"]) == ([], 1, ["p.A#t"])


def test_a_path_that_came_with_new_code_and_stayed_can_be_lost(night):
    result = diff(night(USUAL), night(RARE), night(RARE), night(USUAL))
    assert names(result["uncovered"], "method") == [frame("retry")]


def test_a_path_that_is_unstable_in_one_test_can_be_lost_by_another(night):
    firm = {"p.B#firm": (1, ["get;retry"])}
    result = diff(night(RARE | firm, code=1), night(USUAL | firm, code=1), night(USUAL))
    assert names(result["uncovered"], "method") == [frame("retry")]


def fingerprinted(directory, code, bodies, paths, ms=1):
    """A night of one test, on which p.App had the methods of {name: hash of its body}."""
    with Jvm(directory / str(code), code=code) as jvm:
        prints = [(1, "p.App", "", 0), *((3, name, "()V", body) for name, body in bodies.items())]
        payload = number(1) + text("/project/target/classes") + struct.pack(">Q", code)
        for kind, name, descriptor, contents in prints:
            payload += (
                number(kind) + text(name) + text(descriptor) + number(0) + struct.pack(">QQ", 0, contents)
            )
        jvm.record(16, payload)
        jvm.test("p.A#t", ms, paths)
    return jvm.directory


def test_a_deleted_method_is_not_uncovered_and_a_changed_one_is_a_cause(tmp_path):
    old = fingerprinted(tmp_path, 1, {"get": 1, "deleted": 2, "kept": 3}, ["get;deleted;kept"])
    result = diff(old, fingerprinted(tmp_path, 2, {"get": 9, "kept": 3}, ["get"], ms=300))
    assert (names(result["uncovered"], "method"), result["methods_deleted"]) == ([frame("kept")], 1)
    assert result["slower"][0]["changed_methods"] == [frame("get")]


def test_a_call_lost_by_an_edit_comes_before_those_lost_elsewhere(tmp_path):
    old = fingerprinted(tmp_path, 1, {"hash": 1, "save": 2}, ["hash;probe", "hash;grow", "save;check"])
    result = diff(old, fingerprinted(tmp_path, 2, {"hash": 1, "save": 9}, ["hash", "save"]))
    assert [(fork["frame"], fork["changed"]) for fork in result["path_changes"]] == [
        (frame("save"), True),
        (frame("hash"), False),
    ]


@pytest.mark.parametrize(("body", "failed"), [(1, []), (9, ["uncovered"])], ids=["by chance", "by an edit"])
def test_a_path_that_showed_for_one_night(tmp_path, body, failed):
    nights = [
        fingerprinted(tmp_path, 1, {"get": 1, "retry": 2}, ["get"]),
        fingerprinted(tmp_path, 2, {"get": body, "retry": 2}, ["get;retry"]),
        fingerprinted(tmp_path, 3, {"get": 1, "retry": 2}, ["get"]),
    ]
    assert diff(*nights)["failed_checks"] == failed


def test_a_new_library_is_new_code(tmp_path):
    for digest, paths in enumerate((["get;retry"], ["get"]), 1):
        with Jvm(tmp_path / str(digest)) as jvm:
            jvm.location(DEPENDENCY, "/lib/http.jar", digest)
            jvm.test("p.A#t", 1, paths)
    assert diff(tmp_path / "1", tmp_path / "2")["failed_checks"] == ["uncovered"]


def test_incomplete_and_failed_tests_prove_no_loss(night):
    old = night({"p.A#capped": (1, ["a;b"]), "p.A#fixed": (1, ["c;describe"], {"outcome": FAILED})})
    result = diff(old, night({"p.A#capped": (1, ["a"], {"flags": MEMORY_CAP}), "p.A#fixed": (1, ["c"])}))
    assert (result["failed_checks"], result["paths_lost"], result["fixed"]) == ([], 0, ["p.A#fixed"])


def test_outcomes(night, tmp_path):
    tests = {f"p.A#{name}": (1, ["a"]) for name in ("breaks", "flaky", "gone", "disabled", "dies")}
    old = night(tests | {"p.A#broken": (1, ["a"], {"outcome": FAILED})})
    with Jvm(tmp_path / "new", closed=False) as jvm:
        for name in ("breaks", "broken", "flaky"):
            jvm.test(f"p.A#{name}", 500, ["a"], outcome=FAILED)
        jvm.test("p.A#flaky", 1, ["a"])
        jvm.test("p.A#disabled", 0, outcome=SKIPPED)
        jvm.test("p.A#fresh", 900, ["a"])
        jvm.begin("p.A#dies")
    expected = {
        "failed_checks": ["failed"],
        "newly_failing": ["p.A#breaks", "p.A#dies"],
        "still_failing": ["p.A#broken"],
        "newly_flaky": ["p.A#flaky"],
        "newly_skipped": ["p.A#disabled"],
        "tests_added": ["p.A#fresh"],
        "tests_removed": ["p.A#gone"],
    }
    result = diff(old, tmp_path / "new")
    assert {key: result[key] for key in expected} == expected
    assert diff(old, tmp_path / "new", "--fail-on", "flaky")["failed_checks"] == ["flaky"]
    assert diff(old, tmp_path / "new", "--fail-on", "none")["failed_checks"] == []


def test_a_failing_set_up_is_named_and_removes_no_tests(tmp_path):
    with Jvm(tmp_path / "old") as jvm, jvm.in_class("p.A"):
        jvm.test("p.A#t", 1, ["a"])
    with Jvm(tmp_path / "new") as jvm:
        with jvm.in_class("p.A", outcome=FAILED):
            pass
        jvm.test("p.B#t", 1, ["a"])
    result = diff(tmp_path / "old", tmp_path / "new")
    assert (result["newly_failing"], result["tests_removed"]) == (["p.A"], [])


def test_a_run_under_a_plan_shows_what_the_order_lost(night):
    full = night({"p.A#fill": (1, ["get;miss"]), "p.A#read": (1, ["get;miss", "get;hit"])}, code=1)
    result = diff(full, night({"p.A#read": (1, ["get;miss"])}, code=1, plan="fast.plan"))
    assert (names(result["uncovered"], "method"), result["tests_removed"]) == ([frame("hit")], [])


def test_stale_plan(night, tmp_path):
    tests = {"p.A#wide": (1, ["a", "b"]), "p.A#narrow": (5, ["a"]), "p.A#other": (5, ["b"])}
    old, plan = night(tests), tmp_path / "fast.plan"
    coppice("reduce", old, "-o", plan)
    assert not diff(old, "--plan", plan, "--fail-on", "stale")["plan"]["stale"]

    changed = tests | {"p.A#narrow": (5, ["a", "c;d"]), "p.A#fresh": (1, ["e"])}
    changed["p.A#other"] = (5, ["b"], {"outcome": FAILED})
    for baseline in (old, night(changed, code=7)):
        result = diff(baseline, night(changed, code=7), "--plan", plan, "--fail-on", "stale")
        assert result["failed_checks"] == ["stale"]
        assert (result["plan"]["missed"], result["plan"]["tests_unnamed"]) == (1, 1)
        assert result["plan"]["needed"] == [
            {"name": "p.A#narrow", "missed": 1, "example": f"{frame('c')};{frame('d')}", "rule": "none"},
            {"name": "p.A#other", "missed": 0, "example": None, "rule": "failed"},
        ]


@pytest.mark.parametrize("options", [("--criterion", "method"), ("--budget", "2ms"), ()])
def test_a_plan_is_judged_as_it_was_made(night, tmp_path, options):
    tests = {"p.A#cheap": (1, ["a;b"]), "p.A#dear": (9, ["b;a"]), "p.A#moody": (9, ["a;b"])}
    old, plan = night(tests, code=1), tmp_path / "fast.plan"
    coppice("reduce", old, *options, "-o", plan)
    assert not diff(old, night(tests), "--plan", plan)["plan"]["stale"]
    moody = tests | {"p.A#moody": (9, ["a;b", "retry"])}
    assert not diff(old, night(moody, code=1), "--plan", plan)["plan"]["stale"]
    assert diff(old, night(moody), "--plan", plan)["plan"]["stale"]


def test_shards_make_one_night_and_a_directory_holds_nights(tmp_path):
    for name, ms in (("1", 10), ("2", 10), ("3", 400)):
        write_recording(tmp_path / name / "a", {"p.A#t": (ms, ["a"])}, run=f"{name}a")
        write_recording(tmp_path / name / "b", {"p.B#t": (10, ["b"])}, run=f"{name}b")
    for operands in ([tmp_path], sorted(tmp_path.iterdir())):
        result = diff(*operands)
        assert (len(result["old"]), names(result["slower"]), result["tests_added"]) == (2, ["p.A#t"], [])


def test_default_recordings(tmp_path):
    write_recording(tmp_path / ".coppice/1", {"p.A#t": (10, ["a"])})
    assert "is the only recording" in coppice("diff", cwd=tmp_path, status=2).stderr
    write_recording(tmp_path / ".coppice/2", {"p.A#t": (400, ["a"])})
    assert names(coppice_json("diff", cwd=tmp_path, status=1)["slower"]) == ["p.A#t"]


def test_times_alone_say_nothing_about_paths(night):
    result = diff(night({"p.A#t": (10, ["a"])}), night({"p.A#t": (400, [])}, mode="time"))
    assert (result["failed_checks"], result["paths_lost"]) == (["slower"], 0)


def test_matrices(night, tmp_path):
    old, new = tmp_path / "old.csv", tmp_path / "new.csv"
    old.write_text("test,cost,requirements\nt1,100,r1 r2\nt2,1,r3\n")
    new.write_text("test,cost,requirements\nt3,1,r4\nt1,400,r1 r3\n")
    result = diff(old, new)
    assert (names(result["slower"]), result["tests_added"], result["tests_removed"]) == (
        ["t1"],
        ["t3"],
        ["t2"],
    )
    assert names(result["path_changes"][0]["lost"], "callee") == ["r2"]
    assert "cannot be compared" in coppice("diff", old, night(STEADY), status=2).stderr


def test_names_stay_text(night, tmp_path):
    name = "p.A#`` <b>*x*</b> @team\n# \x1b[2J`"
    nights = night({name: (1, ["a"])}), night({name: (500, ["a"])})
    summary = tmp_path / "summary.md"
    assert "\x1b" not in coppice("diff", *nights, "--summary", summary, status=1).stdout
    markdown = coppice("diff", *nights, "--format", "markdown", status=1).stdout
    assert markdown == summary.read_text()
    assert markdown.startswith("## Failed: 1 slower test\n")
    assert "\n- ``` p.A#`` <b>*x*</b> @team\\x0a# \\x1b[2J` ```: 500 ms" in markdown
    assert names(diff(*nights)["slower"]) == [name]


def test_long_lists_are_cut(night):
    tests = {f"p.A#t{i}": (1, ["a"]) for i in range(30)}
    nights = night(tests), night({name: (1, ["a"], {"outcome": FAILED}) for name in tests})
    assert "and 20 more" in coppice("diff", *nights, status=1).stdout
    assert coppice("diff", *nights, "--limit", 0, status=1).stdout.count("p.A#t") == 30


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--fail-on", "slower,slow"], "not 'slow'"),
        (["--fail-on", ""], "--fail-on"),
        (["--fail-on", "stale"], "needs --plan"),
        (["--slower-ratio", "0.5"], "1 or more"),
        (["--slower-ms", "nan"], "0 or more"),
        (["--plan", "absent.plan"], "absent.plan"),
        (["absent"], "absent"),
    ],
)
def test_bad_usage(night, options, message):
    result = coppice("diff", night(STEADY), night(STEADY), *options, status=2)
    assert message in result.stderr and result.stderr.count("\n") == 1 and not result.stdout


def test_too_many_nights(night):
    nights = [night(USUAL) for _ in range(65)]
    assert len(diff(*nights[1:])["old"]) == 63
    assert "at most 64" in coppice("diff", *nights, status=2).stderr
