"""`coppice test` with real Maven over samples/library."""

import json
import subprocess

import pytest
from builds import ALL_TESTS, MAVEN, QUICK_MAVEN, copy_library, started
from jvm import agent_flag
from products import coppice

SHELF = "catalog/src/main/java/catalog/Shelf.java"
TAKERS = {
    "catalog.ShelfTest$Stocked#givesItsBook",
    "catalog.ShelfTest$Stocked#givesNoOther",
    "lending.DeskTest#lendsWhatItHas",
}
GATE = """</goals></execution><execution><id>gate</id><phase>test</phase><goals><goal>check</goal></goals>
    <configuration><rules><rule><limits><limit><minimum>0.8</minimum></limit></limits></rule></rules>
    </configuration></execution><execution><id>report</id><goals>"""


class Library:
    def __init__(self, root):
        self.root = copy_library(root / "my library")

    def edit(self, path, old, new):
        for file in self.root.glob(path):
            assert old in file.read_text()
            file.write_text(file.read_text().replace(old, new))

    def test(self, *words, options=(), status=0):
        command = ["test", "--json", *options, "--", *MAVEN, *(words or ["test"])]
        result = coppice(*command, cwd=self.root, env=QUICK_MAVEN, status=status)
        answer = json.loads(result.stdout)
        assert sorted(started(result.stderr)) == sorted(answer["tests"])
        return answer | {"said": result.stderr}

    def ran(self, *words, **more):
        return set(self.test(*words, **more)["tests"])


@pytest.fixture
def library(tmp_path):
    return Library(tmp_path)


def test_a_build_file_counts_by_its_effect(library):
    assert library.ran() == set(ALL_TESTS)
    library.edit("**/pom.xml", "<version>1.0</version>", "<version>1.1</version> <!-- next -->")
    library.edit("pom.xml", "<junit.version>5.14.5", "<junit.version>5.9.3")
    library.edit(SHELF, "books.remove(Isbn.normalize(isbn))", 'books.remove(Isbn.normalize(isbn + ""))')
    result = library.test()
    modules = {test.partition(".")[0] for test in result["tests"]}
    assert modules == {"catalog", "lending"} and result["total_tests"] == len(ALL_TESTS)
    assert "took the place of" in result["reasons"]["catalog.IsbnTest#normalizes"]
    assert (
        "lending.DeskTest#lendsOnce" in result["tests"]
        and "lending.OldFinesTest#testCap" not in result["tests"]
    )


@pytest.mark.slow
@pytest.mark.parametrize("forks", ["-DforkCount=1", "-DforkCount=3", "-DreuseForks=false"])
def test_forks_share_one_choice_and_a_part_of_the_build_clears_only_itself(library, forks):
    assert library.ran("test", forks) == set(ALL_TESTS)
    assert len(list(library.root.glob(".coppice/baseline/*/*-*"))) == 3
    library.edit("pom.xml", "<version>3.3.1</version>", "<version>3.3.0</version>")
    assert library.ran("test", forks) == set()
    library.edit(SHELF, "books.remove(Isbn.normalize(isbn))", 'books.remove(Isbn.normalize(isbn + ""))')
    part, rest = library.ran("test", forks, "-pl", "catalog"), library.ran("test", forks)
    assert part | rest >= TAKERS and {test.partition(".")[0] for test in rest} == {"lending"}
    assert library.ran("test", forks, "-pl", "catalog", "-Dtest=IsbnTest#normalizes") == {
        "catalog.IsbnTest#normalizes"
    }
    assert library.ran("test", forks) == set()


@pytest.mark.slow
def test_failsafe_and_packed_modules_survive_a_new_version(library):
    assert "catalog.DeliveryIT#shelvesValidBooks" in library.ran("verify")
    library.edit("**/pom.xml", "<version>1.0</version>", "<version>1.1</version>")
    assert library.ran("verify") == set()


@pytest.mark.slow
def test_it_names_why_a_build_fails_without_a_failing_test(library):
    library.edit("pom.xml", "<goal>prepare-agent</goal>\n", f"<goal>prepare-agent</goal>{GATE}")
    gated = ["test", "-Pcoverage"]
    assert library.ran(*gated, options=["--coverage"]) == set(ALL_TESTS)
    for data in library.root.glob("*/target/jacoco.exec"):
        data.unlink()
    assert "so a coverage gate fails" in library.test(*gated, status=1)["said"]
    assert library.ran(*gated, options=["--coverage"]) == set()
    assert "under failIfNoTests" in library.test(*gated, "-DfailIfNoTests", status=1)["said"]


@pytest.mark.slow
def test_the_flag_in_an_arg_line(tmp_path):
    root = copy_library(tmp_path / "library")
    pom = root / "pom.xml"
    pom.write_text(
        pom.read_text().replace("<argLine/>", f"<argLine>{agent_flag(baseline=root / 'base')}</argLine>")
    )

    def run():
        command = [*MAVEN, "test", "-DforkCount=2"]
        return started(subprocess.check_output(command, cwd=root, env=QUICK_MAVEN, text=True))

    assert sorted(run()) == ALL_TESTS
    assert run() == []


@pytest.mark.slow
def test_without_a_fork_everything_runs_and_it_says_so(library):
    result = coppice("test", "--", *MAVEN, "test", "-DforkCount=0", cwd=library.root, env=QUICK_MAVEN)
    assert sorted(started(result.stdout)) == ALL_TESTS and "forkCount=0" in result.stderr
