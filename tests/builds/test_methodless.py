"""Tests that are no methods: Cucumber's, and any other engine's."""

import re
import shutil

import jars
import pytest
from builds import started, write_plan
from jvm import JUNIT5, QUICK_START, Program, agent_flag, console, javac, join, recorded_tests
from products import ROOT, coppice, coppice_json
from recordings import write_recording

SOURCES = ROOT / "tests/builds/methodless"
TILL = (SOURCES / "till.feature").read_text()
NOTHING = "shop.RunTest#shop/till.feature > nothing"
# What version 0.1.0 calls the tests of till.feature.
OLD_NAMES = [f"shop.RunTest#{name}" for name in ("nothing", "one more", "Example #1.1", "Example #1.2")]


def cucumber(version):
    return [JUNIT5, *(f"io.cucumber:cucumber-{part}:{version}" for part in ("java", "junit-platform-engine"))]


@pytest.fixture(scope="module")
def compiled(tmp_path_factory):
    program = Program(tmp_path_factory.mktemp("methodless"), jars.classpath(*cucumber("7.20.1")))
    javac(SOURCES / "main", program.classes)
    javac(SOURCES / "test", program.test_classes, join(program.classes, program.libraries))
    return program


class Shop(Program):
    def feature(self, name, text):
        (self.test_classes / f"shop/{name}.feature").write_text(text)

    def under(self, *arguments, **options):
        classpath = join(self.test_classes, self.classes, self.libraries)
        command = [
            "java",
            *QUICK_START,
            "-Xcheck:jni",
            "-cp",
            classpath,
            *console("--select-class=shop.RunTest"),
        ]
        result = coppice(*arguments, "--", *command, cwd=self.root, **options)
        assert "WARNING" not in result.stdout
        return result

    def sums(self, *arguments, **options):
        return sorted(
            test.removeprefix("steps#") for test in started(self.under(*arguments, **options).stdout)
        )


@pytest.fixture
def shop(compiled, tmp_path):
    shop = Shop(shutil.copytree(compiled.root, tmp_path / "shop"), compiled.libraries)
    shop.feature("till", TILL)
    return shop


def skipping(tmp_path, tests):
    return write_plan(tmp_path / "plan", "".join(f"skip {test}\n" for test in tests))


@pytest.mark.parametrize("version", ["7.20.1", pytest.param("7.30.0", marks=pytest.mark.slow)])
def test_a_plan_skips_the_scenarios_that_it_knew_and_no_new_one(shop, tmp_path, version):
    shop.libraries = jars.classpath(*cucumber(version))
    shop.under("record", "-o", tmp_path / "recording")
    names = list(recorded_tests(tmp_path / "recording"))
    assert [re.sub(r"[0-9a-f]{8}", "N", name).split(" > ")[1] for name in names] == [
        "nothing",
        *2 * ["one more (steps N)"],
        *2 * ["sums (steps N)"],
    ]
    assert names[0] == NOTHING

    edited = TILL.replace("Till\n", "Renamed\n  Scenario: one more\n    Then 7 and 1 make 8\n")
    shop.feature("till", edited.replace("      | 3 |", "      | 8 | 8 | 16  |\n      | 3 |"))
    shop.feature("added", TILL.replace("| 7 ", "| 9 ").replace("| 5 | 6 | 11  |", ""))
    added = ["0+0", "1+1", "2+1", "3+4", "7+1", "8+8"]
    assert shop.sums("run", skipping(tmp_path, names), status=1) == added


def test_an_old_name_skips_a_test_only_if_it_can_mean_no_other(shop, tmp_path):
    plan = skipping(tmp_path, OLD_NAMES)
    assert shop.sums("run", plan) == ["1+1", "2+1", "3+4", "5+6"]
    rest = shop.under("run", plan, "--rest")
    assert started(rest.stdout) == ["steps#0+0"] and "1 of the 1 planned" in rest.stderr
    shop.feature("added", "Feature: Added\n  Scenario: nothing\n    Then 9 and 0 make 0\n")
    assert "9+0" in shop.sums("run", plan, status=1)


def test_old_names_match_in_keep_and_diff(shop, tmp_path):
    shop.feature("till", TILL.replace("make 0", "make 1"))
    shop.under("record", "-o", tmp_path / "tonight", status=1)
    old = write_recording(tmp_path / "old", dict.fromkeys(OLD_NAMES, (1, ["shop.Till.sum(II)I"])))
    changes = coppice_json("diff", old, tmp_path / "tonight", status=None)
    assert changes["newly_failing"] == [NOTHING] and NOTHING not in changes["tests_added"]
    assert OLD_NAMES[0] not in changes["tests_removed"]
    kept = coppice_json("reduce", tmp_path / "tonight", "--keep", OLD_NAMES[1])["tests"]
    assert sum("one more" in test for test in kept) == 2


def test_the_marker_on_a_scenario(shop, tmp_path):
    shop.feature("till", "Feature: Till\n  @coppice-always\n  Scenario: nothing\n    Then 0 and 0 make 0\n")
    assert shop.sums("run", skipping(tmp_path, [NOTHING])) == ["0+0"]


def test_any_engine_gets_names_by_path_and_namesakes_by_id(shop, tmp_path):
    services = shop.test_classes / "META-INF/services"
    services.mkdir(parents=True)
    (services / "org.junit.platform.engine.TestEngine").write_text("shop.Outlines\n")

    def ids(tests, **options):
        command = console("--select-package=none", "--include-engine=outlines")
        return started(shop.run(*command, flags=[f"-Dtests={tests}", agent_flag(**options)]).stdout)

    tests = "cart/empty/1 till/empty/2 till/sums[fast]/3 till/twin/4 till/twin/5"
    ids(tests, out=tmp_path / "recording")
    names = list(recorded_tests(tmp_path / "recording"))
    assert (
        names[:3] == ["Book#cart > empty", "Book#till > empty", "Book#till > sums[fast]"] and len(names) == 5
    )
    more = "till/twin/6 till/sums[slow]/7 shelf/empty/8 " + tests
    assert sorted(ids(more, plan=skipping(tmp_path, names))) == ["id#6", "id#7", "id#8"]
