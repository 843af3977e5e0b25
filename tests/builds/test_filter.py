"""`coppice filter`. test_maven.py and test_gradle.py run the other two forms."""

import pytest
from builds import started, write_plan
from jvm import console
from products import coppice

ODD_NAMES = "skip a.B$C#adds, then *removes*\nskip a.B$C#it's é\nrun a.B$C#adds\nskip t1\n"


def test_the_console_launcher_takes_the_argument_file(library, tmp_path):
    entries = """
        run catalog.ShelfTest$Stocked#givesNoOther
        run catalog.IsbnTest#acceptsNoTypo
        skip catalog.IsbnTest#accepts
        skip catalog.IsbnTest#normalizes
        skip catalog.ShelfTest#startsEmpty
        skip catalog.ShelfTest$Stocked#givesItsBook
    """
    arguments = tmp_path / "arguments"
    result = coppice("filter", write_plan(tmp_path / "plan", entries), "--format", "console", "-o", arguments)
    assert "orders classes but not methods" in result.stderr
    order = started(library.run(*console(f"@{arguments}")).stdout)
    assert order == ["catalog.ShelfTest$Stocked#givesNoOther", "catalog.IsbnTest#acceptsNoTypo"]


def test_surefire_gets_odd_names_as_escapes(tmp_path):
    result = coppice("filter", write_plan(tmp_path / "plan", ODD_NAMES), "--format", "surefire")
    methods = r"(adds\x{2c}\x{20}then\x{20}\x{2a}removes\x{2a}|it\x{27}s\x{20}\x{e9})"
    assert result.stdout.splitlines()[1:] == [rf"%regex[a/B\$C\.class#{methods}(\[.*)?]"]
    assert "cannot name 't1', so that test will run" in result.stderr


def test_gradle_runs_what_it_cannot_name(tmp_path):
    result = coppice("filter", write_plan(tmp_path / "plan", ODD_NAMES), "--format", "gradle")
    assert "skip('a.B$C') { [\n    'it\\'s é',\n] }" in result.stdout
    assert "cannot name 'a.B$C#adds, then *removes*'" in result.stderr


@pytest.mark.parametrize("form", ["surefire", "gradle", "console"])
def test_blanks_that_an_editor_left_count_for_nothing(tmp_path, form):
    def written(entries):
        return coppice("filter", write_plan(tmp_path / "plan", entries), "--format", form).stdout

    assert written("skip a.B#one \t\n") == written("skip a.B#one\n")
    assert written("skip a.B#one \n# ms: 1 a.B#one\n") == written("skip a.B#one\n")
    assert written("skip a.B#one \n# ms: 1 a.B#one \n") != written("skip a.B#one\n")
    assert written("skip a.B#one \nrun a.B#one\n") != written("skip a.B#one\n")
