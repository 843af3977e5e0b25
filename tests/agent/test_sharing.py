"""What `record=all` sees of shared state, files, reflection, properties and processes."""

from pathlib import Path

import pytest
import toolchains
from jvm import DEFAULT_JDK, JUNIT5, Program, agent_flag, console, recorded_tests
from observations import Observations

SOURCES = Path(__file__).parent / "programs/sharing"
CLASSES = [f"--select-class=checks.{name}Test" for name in ("State", "Instance", "World")]
OTHER_JDKS = [pytest.param(version, marks=pytest.mark.slow) for version in (8, 11, 21, 25)]
DIGEST_OUTPUT = 1


@pytest.fixture(scope="module")
def program(tmp_path_factory):
    program = Program.build(SOURCES, tmp_path_factory.mktemp("sharing"), JUNIT5)
    (program.root / "data").mkdir()
    (program.root / "data/rate.txt").write_text("5")
    (program.classes / "words.properties").write_text("hello=hello")
    return program


@pytest.fixture(scope="module", params=[None, *OTHER_JDKS])
def seen(request, program, tmp_path_factory):
    out = tmp_path_factory.mktemp("recording")
    jdk = toolchains.jdk(request.param) if request.param else DEFAULT_JDK
    (program.root / "made.txt").unlink(missing_ok=True)
    result = program.run(
        *console(*CLASSES), flags=[agent_flag(out=out)], jdk=jdk, warns_by_itself=request.param == 8
    )
    assert result.returncode == 0 and "coppice" not in result.stderr, result.stdout + result.stderr
    assert all(test["complete"] for test in recorded_tests(out).values())
    return Observations(out)


def uses(words, *subjects):
    return {f"{use} {subject}" for use in words.split(", ") for subject in subjects}


def field(name):
    return f"field app.State{name}"


@pytest.mark.parametrize(
    ("test", "expected"),
    [
        ("onlyReads", uses("read", field(".CONSTANTS"), field(".LOG"))),
        ("addsAndRemoves", uses("read, changed", field(".NAMES"))),
        ("countsThroughAnHeir", uses("read, assigned, changed", field(".counter"))),
        ("assignsByReflection", uses("assigned, changed", field(".hidden"))),
        (
            "assignsThenReads",
            uses("assigned, changed", field(".stamp")) | uses("read", field("$Plugins.ALL")),
        ),
        (
            "changesThroughAnAlias",
            uses("read, changed", field(".GROUPS")) | uses("changed", field(".ADMINS")),
        ),
        (
            "changesAnEnumThroughTheJdkAgain",
            uses("read, changed", field("$Tally.$VALUES")) | uses("changed", field("$Tally.ONLY")),
        ),
        ("fillsAnArrayOnAnotherThread", uses("read, changed", field(".TABLE"))),
        ("fillsAThreadLocal", uses("read, changed", field(".NOTES"))),
        ("fillsAThreadLocalAgain", uses("read, changed", field(".NOTES"))),
        ("fillsAPool", uses("read, cached", field(".POOL"))),
        ("fillsAPoolAgain", uses("read, cached", field(".POOL"))),
        ("readsPastTheBound", uses("read, may have changed", field(".HUGE"))),
        ("loadsAPlugin", set()),
    ],
)
def test_static_fields(seen, test, expected):
    assert seen.of(f"checks.StateTest#{test}", "field app.") == expected


def test_a_change_shows_even_if_looking_is_put_off(seen):
    assert seen.of("checks.StateTest#largeTableIsWritten", "field") & uses(
        "changed, may have changed", field(".LARGE")
    )


def test_an_initializer_owns_its_writes(seen):
    assert seen.of("app.State$Plugin.<clinit>", "field") == uses("read, changed", field("$Plugins.ALL"))


def test_a_thread_inside_project_code_links_the_tests_that_it_works_for(seen):
    linked = uses("read, may have changed", "thread server #1")
    found = [
        seen.of(f"checks.StateTest#server{name}", "thread server")
        for name in ("1Starts", "2Answers", "3Rests")
    ]
    assert found == [linked, linked, set()]


def test_only_an_instance_that_serves_several_tests_is_state(seen):
    instance = "instance checks.InstanceTest"
    assert [seen.of(f"checks.InstanceTest#{name}", "instance") for name in ("first", "second", "third")] == [
        uses("read, may have changed", instance),
        uses("read", instance),
        uses("read, changed", instance),
    ]
    assert not seen.of("checks.StateTest#onlyReads", "instance")


def test_files(seen, program):
    def of(test):
        found = seen.of(f"checks.WorldTest#{test}", "file", "presence")
        return {use.replace(f"{program.root}/", "") for use in found}

    assert seen.properties["checkout"] == str(program.root)
    assert of("readsAFile") == {"read file data/rate.txt"}
    assert of("missesAFile") == {"read file data/absent.txt"}
    assert of("looksForFiles") == uses("read", "presence data/maybe", "presence data/perhaps")
    assert of("listsDirectories") == uses("read", "file data", "file target")
    assert of("writesThenReads") == uses("assigned", "file made.txt", "presence made.txt")
    assert seen.digests[f"file {program.root}/made.txt"] == DIGEST_OUTPUT
    assert seen.digests[f"file {program.root}/data/absent.txt"] == 0
    assert not [subject for subject in seen.digests if subject.endswith(".class")]


def test_a_read_through_a_library_names_its_site(seen, program):
    assert "read resource checks/absent.sql" in seen.of("checks.WorldTest#asksForAResource")
    assert (
        not seen.sites["resource checks/absent.sql"] and not seen.sites[f"file {program.root}/data/rate.txt"]
    )
    sites = {site[:2] for site in seen.sites["resource words.properties"]}
    assert sites == {("checks.WorldTest.readsABundle", "java.util.ResourceBundle")}


def test_a_thread_that_comes_into_the_project_names_its_site(seen):
    ((method, entry, _),) = seen.sites["resource absent.properties"]
    assert "missABundle" in method and entry == "java.util.ResourceBundle"


def test_only_a_string_names_a_variable(seen):
    assert seen.of("checks.WorldTest#asksForVariables", "variable") == {"read variable APP_MODE"}


def test_reflection_properties_and_programs(seen):
    inspected = seen.of("checks.WorldTest#reflects", "fields app.", "methods app.", "class app.")
    assert inspected == uses("read", "fields app.Server", "class app.Optional")
    assert seen.of("checks.WorldTest#setsAProperty", "property app.") == {
        "read property app.default",
        "assigned property app.mode",
    }
    assert seen.of("checks.WorldTest#startsAProgram", "program") == {"read program true"}


def test_recording_paths_observes_none_of_it(program, tmp_path):
    result = program.run(*console(*CLASSES), flags=[agent_flag(out=tmp_path, record="paths")])
    seen = Observations(tmp_path)
    assert result.returncode == 0 and "observed" not in seen.properties and not seen.digests
