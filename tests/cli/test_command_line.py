"""What all commands share: help, mistakes in usage, and writing files."""

import os
import re
import stat
import subprocess

import pytest
from products import ENGINE, coppice

MATRIX = "test,cost,requirements\nt1,4,r1 r2\nt2,1,r1\n"


@pytest.fixture(autouse=True)
def in_a_folder_with_a_matrix(tmp_path, monkeypatch):
    (tmp_path / "m.csv").write_text(MATRIX)
    monkeypatch.chdir(tmp_path)


def test_version():
    assert re.fullmatch(r"coppice \d+\.\d+\.\d+\n", coppice("--version").stdout)


def test_every_command_has_help_with_examples_that_use_its_own_options():
    commands = re.findall(r"^  (\w+)  +[A-Z]", coppice("--help").stdout, re.MULTILINE)
    assert {"show", "reduce", "prioritize", "export"} <= set(commands)
    for command in commands:
        text = coppice(command, "--help").stdout
        assert text == coppice("help", command).stdout
        options, examples = text.split("\nExamples:\n")
        for line in re.findall(rf"^  coppice {command} (.*)", examples, re.MULTILINE):
            for option in re.findall(r"--[a-z-]+", line.split("-- ")[0]):
                assert option in options


def test_no_arguments_is_bad_usage():
    result = coppice(status=2)
    assert result.stdout == "" and "Usage: coppice COMMAND" in result.stderr


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("redcue", "did you mean 'reduce'?"),
        ("reduce m.csv --algoritm grd", "did you mean --algorithm?"),
        ("reduce m.csv --alg grd", "did you mean --algorithm?"),
        ("reduce m.csv -json", "did you mean --json?"),
        ("reduce m.csv --frobnicate=1", "reduce has no option --frobnicate;"),
        ("reduce m.csv --json=yes", "--json takes no value"),
        ("reduce m.csv -o", "--output needs a value"),
        ("reduce m.csv -o --json", "--output needs a value"),
        ("reduce m.csv -o a -o b", "--output may be given only once"),
        ("reduce m.csv --by speed", "choose from cost, coverage, ratio"),
        ("prioritize m.csv --algorithm smsp", "cannot be 'smsp'"),
        ("reduce --depth 0", "--depth needs a whole number from 1"),
        ("reduce --depth 2 --criterion edge", "--depth goes with"),
        ("reduce m.csv --criterion method", "m.csv: a matrix has no call paths"),
        ("reduce m.csv --time-limit nan", "--time-limit needs a number above 0"),
        ("reduce m.csv --budget 10", "--budget needs a time"),
        ("reduce m.csv -o - --json", "cannot both go to stdout"),
        ("reduce m.csv m.csv", "a matrix cannot be combined"),
        ("export m.csv", "export needs --format"),
        ("help a b", "unexpected argument 'b'"),
        ("reduce absent", "absent: No such file or directory"),
        ("reduce", "no recording in .coppice/"),
        ("reduce m.csv -o absent/p", "cannot write absent/p: No such file or directory"),
        ("reduce m.csv -o .", "cannot write .: Is a directory"),
        ("export m.csv --format csv -o ./m.csv", "./m.csv is an input"),
    ],
)
def test_a_mistake_gets_one_line_and_changes_nothing(tmp_path, line, message):
    result = coppice(*line.split(), status=2)
    assert result.stdout == "" and message in result.stderr and result.stderr.count("\n") == 1
    assert os.listdir() == ["m.csv"] and (tmp_path / "m.csv").read_text() == MATRIX


def test_operands_after_two_dashes_are_no_options(tmp_path):
    (tmp_path / "--json").write_text(MATRIX)
    assert coppice("show", "--", "--json").stdout.startswith("Matrix     --json")


def test_a_matrix_can_come_through_a_pipe():
    assert "t1" in coppice("show", "/dev/stdin", input=MATRIX).stdout


def test_output_goes_through_a_link_and_keeps_the_mode(tmp_path):
    (tmp_path / "real").write_text("old")
    os.chmod("real", 0o640)
    os.symlink("real", "link")
    coppice("reduce", "m.csv", "-o", "link")
    assert os.path.islink("link") and stat.S_IMODE(os.stat("real").st_mode) == 0o640
    assert (tmp_path / "real").read_text() == coppice("reduce", "m.csv", "-o", "/dev/stdout").stdout
    assert sorted(os.listdir()) == ["link", "m.csv", "real"]


def test_a_failed_write_leaves_the_old_file(tmp_path):
    (tmp_path / "p").write_text("old")
    command = ["sh", "-c", 'trap "" XFSZ; ulimit -f 0; exec "$0" reduce m.csv -o p', ENGINE]
    result = subprocess.run(command, capture_output=True, text=True)
    assert (result.returncode, result.stderr) == (2, "coppice: cannot write p: File too large\n")
    assert (tmp_path / "p").read_text() == "old" and sorted(os.listdir()) == ["m.csv", "p"]


def test_a_full_stdout_is_an_error():
    with open("/dev/full", "w") as full:
        result = subprocess.run([ENGINE, "show", "m.csv"], stdout=full, stderr=subprocess.PIPE, text=True)
    assert result.returncode == 2 and "No space left" in result.stderr
